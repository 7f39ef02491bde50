package dev.aguiwire.host;

import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.internal.status.StatusFields;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a run's own agent, or one of its subagents, is doing at one moment. Instances come from a
 * {@link StatusBoard} and are immutable.
 */
public final class RunStatus {
  /** The {@code activityType} of {@link #toActivity}. */
  public static final String ACTIVITY_TYPE = "agui-wire.status";

  /** What an agent can be doing. Later releases may add phases. */
  public static final class Phase {
    /** The model is working: reasoning, answering, or not yet heard from. */
    public static final Phase THINKING = new Phase("THINKING");

    /** A tool has been called and has not answered. The subject is its name. */
    public static final Phase IN_TOOL = new Phase("IN_TOOL");

    /** Someone else has to act. The subject names a subagent, an interrupt's reason or the like. */
    public static final Phase WAITING = new Phase("WAITING");

    private final String name;

    private Phase(String name) {
      this.name = name;
    }

    /** Returns the name of the constant. */
    @Override
    public String toString() {
      return name;
    }
  }

  private final StatusFields fields;

  RunStatus(StatusFields fields) {
    this.fields = fields;
  }

  /** Returns whose run this is. */
  public String principal() {
    return fields.identity().principal();
  }

  /** Returns the run's thread. */
  public ThreadId threadId() {
    return fields.identity().threadId();
  }

  /** Returns the run. */
  public RunId runId() {
    return fields.identity().runId();
  }

  /** Returns the subagent, or null for the run's own agent. */
  public @Nullable SubagentRunId subagentRunId() {
    return fields.identity().subagentRunId();
  }

  /** Returns the subagent that started this one, or null if none did. */
  public @Nullable SubagentRunId parentSubagentRunId() {
    return fields.identity().parentSubagentRunId();
  }

  /** Returns the name under which a subagent was announced, or null. */
  public @Nullable String name() {
    return fields.identity().name();
  }

  /** Returns what the agent is doing. */
  public Phase phase() {
    return fields.doing().phase();
  }

  /** Returns the tool's name or what is waited on, or null while thinking. */
  public @Nullable String subject() {
    return fields.doing().subject();
  }

  /** Returns the number of the current model call, from 1. */
  public int round() {
    return fields.doing().round();
  }

  /** Returns the tokens so far, those of subagents included, or null if none are known yet. */
  public @Nullable TokenUsage usage() {
    return fields.usage();
  }

  /** Returns when the board first saw this agent. */
  public Instant startedAt() {
    return fields.identity().startedAt();
  }

  /** Returns when anything in this status last changed. */
  public Instant changedAt() {
    return fields.changedAt();
  }

  /** Tells whether this is the last status of an agent that has left the board. */
  public boolean hasEnded() {
    return fields.ended();
  }

  /** Returns this status as JSON, with times in ISO 8601. The principal is left out. */
  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("threadId", threadId().value()).put("runId", runId().value());
    putIfPresent(json, "subagentRunId", subagentRunId(), SubagentRunId::value);
    putIfPresent(json, "parentSubagentRunId", parentSubagentRunId(), SubagentRunId::value);
    putIfPresent(json, "name", name(), name -> name);
    json.put("phase", phase().toString().toLowerCase(Locale.ROOT));
    putIfPresent(json, "subject", subject(), subject -> subject);
    json.put("round", round());
    TokenUsage usage = usage();
    if (usage != null) {
      json.put("usage", Unbinder.toJson(usage));
    }
    return json.put("startedAt", startedAt().toString())
        .put("changedAt", changedAt().toString())
        .put("ended", hasEnded())
        .build();
  }

  /**
   * Returns this status as an activity event. All those of one agent have one message id, so a
   * client shows each in place of the last.
   */
  public ActivitySnapshotEvent toActivity() {
    SubagentRunId subagent = subagentRunId();
    // A JSON array keeps apart ids that contain any separator.
    JsonValue key =
        JsonValue.from(
            Arrays.asList(
                principal(),
                threadId().value(),
                runId().value(),
                subagent == null ? null : subagent.value()));
    UUID id = UUID.nameUUIDFromBytes(key.toString().getBytes(StandardCharsets.UTF_8));
    return ActivitySnapshotEvent.of("status-" + id, ACTIVITY_TYPE, toJson());
  }

  @Override
  public String toString() {
    return toJson().toString();
  }

  private static <T> void putIfPresent(
      JsonObject.Builder json, String name, @Nullable T value, Function<T, String> text) {
    if (value != null) {
      json.put(name, text.apply(value));
    }
  }
}
