/** The replacement of a recording's content, with its structure and its faults kept. */
@NullMarked
package dev.aguiwire.conformance.internal.redact;

import org.jspecify.annotations.NullMarked;
