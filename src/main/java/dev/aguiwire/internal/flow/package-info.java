/** The bridge from code that blocks to {@link java.util.concurrent.Flow}. */
@NullMarked
package dev.aguiwire.internal.flow;

import org.jspecify.annotations.NullMarked;
