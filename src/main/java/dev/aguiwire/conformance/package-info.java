/**
 * Recordings of AG-UI streams, and the checker that judges them.
 *
 * <p>A {@link dev.aguiwire.conformance.Checker} reads a {@link dev.aguiwire.conformance.Recording}
 * and gives a {@link dev.aguiwire.conformance.Report}, which a {@link
 * dev.aguiwire.conformance.ReportWriter} prints for people or for CI. In a test, {@link
 * dev.aguiwire.conformance.Conformance} does all that in one line.
 */
@NullMarked
package dev.aguiwire.conformance;

import org.jspecify.annotations.NullMarked;
