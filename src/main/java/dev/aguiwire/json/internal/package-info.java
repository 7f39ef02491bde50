/** Reading and writing JSON text as trees of values. Not part of the public API. */
@NullMarked
package dev.aguiwire.json.internal;

import org.jspecify.annotations.NullMarked;
