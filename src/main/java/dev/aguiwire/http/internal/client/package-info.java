/** Single HTTP requests with time-outs, shared by the client and the commands. */
@NullMarked
package dev.aguiwire.http.internal.client;

import org.jspecify.annotations.NullMarked;
