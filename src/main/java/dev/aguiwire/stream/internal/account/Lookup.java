package dev.aguiwire.stream.internal.account;

import dev.aguiwire.AgUiException;
import dev.aguiwire.event.Event;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.json.JsonPatchException;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One expanded event with all that the account has on it, found once for every rule to read. It is
 * good until the next event is applied.
 */
public final class Lookup {
  /** The kinds of id that have owners. Spans and reasoning messages are one. */
  enum Space {
    NONE,
    TEXT,
    REASONING,
    ACTIVITY,
    CALL
  }

  final Event event;
  final @Nullable Move move;
  final @Nullable SubagentRunId tag;
  @Nullable Item item;
  @Nullable KnownMessage message;
  @Nullable KnownCall call;
  @Nullable MessageIdentity identity;
  @Nullable JsonValue value;

  /** Why a patch does not apply, or the limit that the event would pass. */
  @Nullable AgUiException failure;

  Space space = Space.NONE;
  boolean makesSense = true;
  boolean outsideRun;
  boolean disputed;

  Lookup(Event event) {
    this.event = event;
    this.move = Move.of(event);
    this.tag = move != null ? move.tag() : event.subagentRunId();
  }

  /** The event. */
  public Event event() {
    return event;
  }

  /** What it does to an item, or null if it concerns none. */
  public @Nullable Move move() {
    return move;
  }

  /** The subagent that it names, or null. */
  public @Nullable SubagentRunId tag() {
    return tag;
  }

  /** The item with the move's key, or null. Once the event is applied, the one that it opened. */
  public @Nullable Item item() {
    return item;
  }

  /** The message that it names; for the start of a call, the parent. */
  public @Nullable KnownMessage message() {
    return message;
  }

  /** The call that it names. */
  public @Nullable KnownCall call() {
    return call;
  }

  /** What it uses the message's id for, if it would make a message. */
  public @Nullable MessageIdentity identity() {
    return identity;
  }

  /** The state or the activity's content that it leads to, or null if it changes neither. */
  public @Nullable JsonValue value() {
    return value;
  }

  /** Why its patch does not apply, or null. */
  public @Nullable JsonPatchException patchFailure() {
    return failure instanceof JsonPatchException refusal ? refusal : null;
  }

  /** Whether a consumer could act on it, legal or not. If not, it changes no message or call. */
  public boolean makesSense() {
    return makesSense;
  }

  /** Whether it needs a run, and none is under way. */
  public boolean isOutsideRun() {
    return outsideRun;
  }

  /** Has its id agree with every tag once it is applied, since either side may be at fault. */
  public void disputeOwner() {
    disputed = true;
  }
}
