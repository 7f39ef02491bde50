/** Single HTTP requests with time-outs, shared by the client and the commands. */
@NullMarked
package dev.aguiwire.internal.http;

import org.jspecify.annotations.NullMarked;
