/** The machinery of the codecs. Not part of the API. */
@NullMarked
package dev.aguiwire.codec.internal;

import org.jspecify.annotations.NullMarked;
