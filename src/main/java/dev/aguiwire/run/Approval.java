package dev.aguiwire.run;

import dev.aguiwire.json.JsonType;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ToolCall;
import org.jspecify.annotations.Nullable;

/**
 * The user's answer to {@link RunWriter#askApproval}: approved, approved with edited arguments, or
 * refused. Instances come from {@link RunWriter#approvals}, and are immutable.
 *
 * @since 1.1
 */
public final class Approval {
  private final ToolCall call;
  private final boolean approved;
  private final @Nullable JsonValue edited;
  private final @Nullable String reason;

  Approval(ToolCall call, boolean approved, @Nullable JsonValue edited, @Nullable String reason) {
    this.call = call;
    this.approved = approved;
    this.edited = edited;
    this.reason = reason;
  }

  /** Returns the call as it was asked about. Give it a {@linkplain RunWriter#toolResult result}. */
  public ToolCall call() {
    return call;
  }

  /**
   * Tells whether the call may be carried out. It may not if the user refused or abandoned the
   * question, or if the answer came too late or in another shape.
   */
  public boolean isApproved() {
    return approved;
  }

  /** Tells whether the user approved other arguments than the call's. */
  public boolean isEdited() {
    return edited != null;
  }

  /**
   * Returns the arguments to act on: the user's if they were edited, else the call's. Nobody has
   * checked either against the tool's schema.
   *
   * @throws IllegalStateException if the call was not approved
   */
  public JsonValue arguments() {
    if (!approved) {
      throw new IllegalStateException("the call was not approved; ask isApproved() first");
    }
    return edited != null ? edited : Approvals.argumentsOf(call);
  }

  /**
   * Returns the {@linkplain #arguments() arguments to act on} as a class of your own.
   *
   * @throws IllegalArgumentException if they do not fit the type
   * @throws IllegalStateException if the call was not approved
   * @since 1.1
   */
  public <T> T argumentsAs(JsonType<T> type) {
    return type.read(arguments());
  }

  /** Returns the reason that the user gave, or null if there is none. */
  public @Nullable String reason() {
    return reason;
  }

  /** Returns a summary that shows no arguments. */
  @Override
  public String toString() {
    String answer = !approved ? "refused" : isEdited() ? "approved with edits" : "approved";
    return "Approval[" + call.id() + " " + answer + "]";
  }
}
