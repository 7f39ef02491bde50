/** The comparison of two conversations by what their user sees. */
@NullMarked
package dev.aguiwire.conformance.internal.diff;

import org.jspecify.annotations.NullMarked;
