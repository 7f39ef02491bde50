/** The machinery of an endpoint. */
@NullMarked
package dev.aguiwire.http.internal.server;

import org.jspecify.annotations.NullMarked;
