/** The request that starts a run. */
@NullMarked
package dev.aguiwire.input;

import org.jspecify.annotations.NullMarked;
