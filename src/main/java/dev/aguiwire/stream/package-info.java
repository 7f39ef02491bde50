/**
 * What a consumer does with a stream, and the rules that it goes by.
 *
 * <p>A {@link dev.aguiwire.stream.Pipeline} takes bytes or events and gives a {@link
 * dev.aguiwire.stream.Transcript}: messages, state and each run's outcome. A breach of a {@link
 * dev.aguiwire.stream.Rule} is described by a {@link dev.aguiwire.stream.Finding}.
 */
@NullMarked
package dev.aguiwire.stream;

import org.jspecify.annotations.NullMarked;
