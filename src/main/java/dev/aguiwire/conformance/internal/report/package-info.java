/** Findings as they are weighed, collected and written. */
@NullMarked
package dev.aguiwire.conformance.internal.report;

import org.jspecify.annotations.NullMarked;
