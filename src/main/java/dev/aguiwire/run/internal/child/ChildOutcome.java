package dev.aguiwire.run.internal.child;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a child's run ended, and what it had produced by then.
 *
 * @param checkpoint null unless the child is suspended
 */
public record ChildOutcome(
    SubagentRunId id,
    ChildVerdict verdict,
    String output,
    List<Message> messages,
    JsonValue state,
    List<TokenUsage> usage,
    @Nullable Checkpoint checkpoint) {}
