package dev.aguiwire.run.internal.child;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.internal.Copyable;
import dev.aguiwire.json.JsonValue;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a child agent. Never changed once a child holds it. */
public final class ChildSettings extends Copyable<ChildSettings> {
  public @Nullable String description;
  public @Nullable ToolCallId parentToolCall;
  public @Nullable JsonValue state;
  public @Nullable List<Context> context;
  public @Nullable JsonValue forwardedProps;
  public @Nullable Duration timeout;
  public boolean failsParent;
  public boolean suspendsParent = true;
}
