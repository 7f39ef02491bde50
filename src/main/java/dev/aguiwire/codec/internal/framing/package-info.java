/** Cuts a stream into frames, and reads each frame. Not part of the API. */
@NullMarked
package dev.aguiwire.codec.internal.framing;

import org.jspecify.annotations.NullMarked;
