/** Turns chunks into start, content and end events. */
@NullMarked
package dev.aguiwire.stream.internal.expand;

import org.jspecify.annotations.NullMarked;
