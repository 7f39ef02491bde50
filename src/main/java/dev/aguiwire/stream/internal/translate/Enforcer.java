package dev.aguiwire.stream.internal.translate;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.internal.EngineOptions;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Strips an event of unknown material and checks the rest against the schema. Not thread-safe. */
public final class Enforcer {
  private static final Set<String> ITEM_IDS =
      Set.of("/messageId", "/toolCallId", "/stepName", "/subagentRunId");

  private final Binder binder;
  private final Consumer<Finding> findings;
  private boolean malformed;
  private boolean unidentified;

  /** An enforcer that reports every departure from the schema. */
  public Enforcer(EngineOptions options, Consumer<Finding> findings) {
    this.binder = options.binder().withUnknownStripped().withSalvage();
    this.findings = findings;
  }

  /**
   * The event, or null if it was stripped whole or cannot be made out. After a fatal finding it is
   * only a best guess, for a checker to go on with.
   */
  public @Nullable Event enforce(JsonValue json) {
    malformed = false;
    unidentified = false;
    Event event = binder.bind(json, Event.class, problem -> report(problem, json));
    return unidentified ? null : event;
  }

  /** Whether the last event drew a fatal finding. */
  public boolean wasMalformed() {
    return malformed;
  }

  /** The event's type if it is a known one, else null. */
  public static @Nullable EventType knownType(JsonValue json) {
    EventType type =
        json instanceof JsonObject object
                && object.get("type") instanceof JsonString name
                && !name.value().isEmpty()
            ? EventType.of(name.value())
            : null;
    return type != null && type.isKnown() ? type : null;
  }

  private void report(Problem problem, JsonValue json) {
    malformed |= problem.isFatal();
    boolean hasStandIn = problem.kind() == Problem.Kind.MISSING && problem.likelyCause() != null;
    if (problem.isFatal() && problem.kind() != Problem.Kind.FORBIDDEN_NULL && !hasStandIn) {
      // A guessed id would only set off findings about an item that does not exist.
      unidentified |= ITEM_IDS.contains(problem.pointer().value());
    }
    EventType type = knownType(json);
    findings.accept(ShapeFindings.of(problem, type == null ? "the event" : type.value()));
  }
}
