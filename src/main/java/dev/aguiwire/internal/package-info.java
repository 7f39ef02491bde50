/** Machinery that several packages share. None of it is API. */
@NullMarked
package dev.aguiwire.internal;

import org.jspecify.annotations.NullMarked;
