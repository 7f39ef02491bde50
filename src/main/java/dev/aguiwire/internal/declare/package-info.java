/** The annotations that the model's records carry, and the reading of them. */
@NullMarked
package dev.aguiwire.internal.declare;

import org.jspecify.annotations.NullMarked;
