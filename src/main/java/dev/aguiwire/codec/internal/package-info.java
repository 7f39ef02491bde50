/** Frames, and the fast paths between their bytes and records. Not part of the API. */
@NullMarked
package dev.aguiwire.codec.internal;

import org.jspecify.annotations.NullMarked;
