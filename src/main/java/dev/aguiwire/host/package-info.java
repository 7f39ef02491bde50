/**
 * Agents on a server: threads that last from request to request, runs that can be rejoined, tools,
 * and live status. Start at {@link dev.aguiwire.host.AgentHost}.
 */
@NullMarked
package dev.aguiwire.host;

import org.jspecify.annotations.NullMarked;
