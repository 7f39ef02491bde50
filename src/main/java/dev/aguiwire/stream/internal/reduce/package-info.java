/** Builds the list of messages that events add up to. */
@NullMarked
package dev.aguiwire.stream.internal.reduce;

import org.jspecify.annotations.NullMarked;
