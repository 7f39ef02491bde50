package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.internal.translate.RetiredShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Fixes each event by itself: its names, its nulls and its retired shapes. */
final class ShapeFixes implements Stage {
  private static final Set<String> TRANSLATED = Set.of("type", "mimeType", "filename");

  private final RepairPlan plan;
  private final Stage next;
  private final Union events = Union.of(Event.class);
  private final List<Finding> retired = new ArrayList<>();
  private final RetiredShapes translator = new RetiredShapes(retired::add);

  ShapeFixes(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
  }

  @Override
  public void accept(StagedEvent entry) {
    StagedEvent fixed = MemberFixes.apply(entry, events, plan);
    next.accept(plan.has(Repair.UPGRADE_RETIRED) ? upgrade(fixed) : fixed);
  }

  private StagedEvent upgrade(StagedEvent entry) {
    retired.clear();
    JsonObject current = (JsonObject) translator.translate(entry.json());
    if (retired.isEmpty()) {
      return entry;
    }
    JsonObject.Builder leftOver = JsonObject.builder();
    for (Finding finding : retired) {
      String pointer = String.valueOf(finding.pointer());
      if (entry.json().find(pointer).orElse(null) instanceof JsonObject part) {
        plan.listener()
            .changed(Repair.UPGRADE_RETIRED, entry, "rewrote the binary part at " + pointer);
        keepUntranslated(part, pointer, leftOver);
      } else {
        String type = entry.with(current).type();
        plan.listener()
            .changed(Repair.UPGRADE_RETIRED, entry, "rewrote " + entry.type() + " as " + type);
        if (entry.json().get("title") instanceof JsonString title && !current.has("title")) {
          leftOver.put("title", title);
        }
      }
    }
    return MemberFixes.apply(entry.with(withMetadata(current, leftOver.build())), events, plan);
  }

  /** A consumer's translation drops a part's id, and its URL where it has data too. */
  private static void keepUntranslated(JsonObject part, String pointer, JsonObject.Builder kept) {
    String source =
        part.get("data") instanceof JsonString data && !data.value().isEmpty() ? "data" : "url";
    part.forEach(
        (name, value) -> {
          if (!TRANSLATED.contains(name) && !name.equals(source) && !(value instanceof JsonNull)) {
            kept.put(pointer + "/" + name, value);
          }
        });
  }

  private static JsonObject withMetadata(JsonObject event, JsonObject leftOver) {
    if (leftOver.isEmpty()) {
      return event;
    }
    JsonObject metadata = event.get("metadata") instanceof JsonObject own ? own : JsonObject.EMPTY;
    return event.with("metadata", metadata.with("agui-repair", leftOver));
  }
}
