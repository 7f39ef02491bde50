/** The checks of a stream and of a request. */
@NullMarked
package dev.aguiwire.conformance.internal.check;

import org.jspecify.annotations.NullMarked;
