/**
 * AG-UI over HTTP: {@link dev.aguiwire.http.AgentEndpoint} serves an agent, and {@link
 * dev.aguiwire.http.AgentClient} calls one.
 */
@NullMarked
package dev.aguiwire.http;

import org.jspecify.annotations.NullMarked;
