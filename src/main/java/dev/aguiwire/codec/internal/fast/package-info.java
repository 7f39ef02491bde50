/** The fast paths between JSON bytes and records. Not part of the API. */
@NullMarked
package dev.aguiwire.codec.internal.fast;

import org.jspecify.annotations.NullMarked;
