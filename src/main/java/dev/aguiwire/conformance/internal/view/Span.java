package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One bar of the timeline: a run, a step, a tool call or a subagent. */
final class Span {
  final List<Span> children = new ArrayList<>();
  private final String kind;
  private final String label;
  private final int owner;
  private final int depth;
  private final int first;
  private final double startTime;
  private int last;
  private double endTime = Double.NaN;
  private boolean open = true;
  private @Nullable String status;

  Span(String kind, @Nullable String label, int owner, @Nullable Span parent, Entry start) {
    this.kind = kind;
    this.label =
        label == null || label.isEmpty() ? "(unnamed " + kind + ")" : Text.shorten(label, 200);
    this.owner = owner;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.first = start.index();
    this.last = first;
    this.startTime = timeOf(start);
  }

  private static double timeOf(Entry entry) {
    return entry.json().get("timestamp") instanceof JsonNumber time
        ? time.doubleValue()
        : Double.NaN;
  }

  int first() {
    return first;
  }

  /** Ends the span, or moves its end. The status is null when all went well. */
  void endAt(Entry end, @Nullable String status) {
    open = false;
    last = end.index();
    endTime = timeOf(end);
    this.status = status;
  }

  /** Ends a span that its producer never ended, and leaves any other as it is. */
  void abandonAt(int index, String status) {
    if (open) {
      open = false;
      last = index;
      this.status = status;
    }
  }

  boolean isOpen() {
    return open;
  }

  JsonObject toJson() {
    var json = JsonObject.builder().put("kind", kind).put("label", label).put("owner", owner);
    json.put("depth", depth).put("first", first).put("last", last);
    if (Double.isFinite(endTime - startTime)) {
      json.put("millis", Math.round(endTime - startTime));
    }
    return status == null ? json.build() : json.put("status", status).build();
  }
}
