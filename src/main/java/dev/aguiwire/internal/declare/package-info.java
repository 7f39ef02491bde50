/** The annotations that the model's records carry. */
@NullMarked
package dev.aguiwire.internal.declare;

import org.jspecify.annotations.NullMarked;
