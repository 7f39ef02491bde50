/** What an agent says that it can do. */
@NullMarked
package dev.aguiwire.capability;

import org.jspecify.annotations.NullMarked;
