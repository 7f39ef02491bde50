/** What lets a user's own mapper, of either Jackson line, read and write our types. */
@NullMarked
package dev.aguiwire.codec.internal.jackson;

import org.jspecify.annotations.NullMarked;
