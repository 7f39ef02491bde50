/**
 * Reads recordings in the forms that people save them in, and hands on one frame for each event.
 *
 * <p>{@link dev.aguiwire.conformance.internal.recording.RecordingReader} takes off one layer at a
 * time (gzip, UTF-16, HTTP headers, a leading request) until what is left is a stream of events.
 * Where none is, {@code WrappedText} and {@code EventSearch} look for events within the file.
 */
@NullMarked
package dev.aguiwire.conformance.internal.recording;

import org.jspecify.annotations.NullMarked;
