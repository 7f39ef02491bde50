package dev.aguiwire.conformance.internal.repair;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.EventType;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one terminal event of two, so that what the dropped one said is not lost. */
final class Terminals {
  private static final Set<String> ENVELOPE =
      Set.of("type", "threadId", "runId", "timestamp", "rawEvent");

  private Terminals() {}

  /**
   * The outcome of a merge.
   *
   * @param whole whether the kept event now says all that the dropped one did
   */
  record Merged(StagedEvent kept, boolean whole) {}

  /**
   * Carries what {@code dropped} says over to {@code kept}.
   *
   * @param addsUsage whether the two report on different stretches of work, or repeat each other
   */
  static Merged merge(StagedEvent kept, StagedEvent dropped, boolean addsUsage) {
    JsonObject json = kept.json();
    boolean whole = true;
    for (Map.Entry<String, JsonValue> member : payload(dropped).members().entrySet()) {
      String name = member.getKey();
      JsonValue value = member.getValue();
      JsonValue present = json.get(name);
      boolean fits =
          kept.type().equals(dropped.type()) || name.equals("usage") || name.equals("metadata");
      if (name.equals("usage") && addsUsage && present != null) {
        JsonValue sum = sum(value, present);
        whole &= sum != null;
        json = sum == null ? json : json.with(name, sum);
      } else if (value instanceof JsonObject earlier
          && present instanceof JsonObject later
          && name.equals("metadata")) {
        JsonObject both = requireNonNull(Messages.merged(earlier, later));
        json = json.with(name, both);
        // A repeat comes after the kept event, so a value of its own must not just be overwritten.
        whole &= addsUsage || both.equals(Messages.merged(later, earlier));
      } else if (fits && (present == null || (name.equals("outcome") && isSuccess(present)))) {
        json = json.with(name, value);
      } else {
        whole &= value.equals(present);
      }
    }
    return new Merged(json.equals(kept.json()) ? kept : kept.with(json), whole);
  }

  /** Returns what a terminal event says besides that the run ended well. */
  static JsonObject payload(StagedEvent terminal) {
    JsonObject payload = terminal.json();
    for (String name : ENVELOPE) {
      payload = payload.without(name);
    }
    boolean success = terminal.is(EventType.RUN_FINISHED) && isSuccess(payload.get("outcome"));
    return success ? payload.without("outcome") : payload;
  }

  private static boolean isSuccess(@Nullable JsonValue outcome) {
    return outcome instanceof JsonObject object
        && JsonString.of("success").equals(object.get("type"));
  }

  /** Returns null unless both are lists of usage with nothing faulty or unknown in them. */
  private static @Nullable JsonValue sum(JsonValue earlier, JsonValue later) {
    List<TokenUsage> entries = new ArrayList<>();
    List<Object> problems = new ArrayList<>();
    for (JsonValue usage : List.of(earlier, later)) {
      if (!(usage instanceof JsonArray list)) {
        return null;
      }
      for (JsonValue entry : list.elements()) {
        TokenUsage counts = Binder.DEFAULT.bind(entry, TokenUsage.class, problems::add);
        if (counts == null || !problems.isEmpty()) {
          return null;
        }
        entries.add(counts);
      }
    }
    try {
      return Unbinder.toJson(TokenUsage.sumPerModel(entries));
    } catch (IllegalArgumentException | ArithmeticException tooLarge) {
      return null;
    }
  }
}
