package dev.aguiwire.run.internal.child;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.json.JsonValue;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a child agent. Never changed once a child holds it. */
public final class ChildSettings {
  public @Nullable String description;
  public @Nullable ToolCallId parentToolCall;
  public @Nullable JsonValue state;
  public @Nullable List<Context> context;
  public @Nullable JsonValue forwardedProps;
  public @Nullable Duration timeout;
  public boolean failsParent;
  public boolean suspendsParent = true;

  public ChildSettings copy() {
    ChildSettings copy = new ChildSettings();
    copy.description = description;
    copy.parentToolCall = parentToolCall;
    copy.state = state;
    copy.context = context;
    copy.forwardedProps = forwardedProps;
    copy.timeout = timeout;
    copy.failsParent = failsParent;
    copy.suspendsParent = suspendsParent;
    return copy;
  }
}
