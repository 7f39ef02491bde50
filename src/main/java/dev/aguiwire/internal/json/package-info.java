/** Reading and writing JSON text as trees of values. Not part of the public API. */
@NullMarked
package dev.aguiwire.internal.json;

import org.jspecify.annotations.NullMarked;
