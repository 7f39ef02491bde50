package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the parent agent 0 and the subagents from 1, and tells whose each event is. */
final class Owners {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> labels = new ArrayList<>(List.of("Parent agent"));
  private final Map<String, Integer> timesNamed = new HashMap<>();
  private Map<String, Integer> openers = new HashMap<>();

  /** Returns the owner of the next event. A continuation without a tag is its opener's. */
  int of(Entry entry) {
    String type = entry.type();
    if (type.equals("RUN_STARTED")) {
      openers = new HashMap<>();
    }
    String tag = entry.text("subagentRunId");
    int owner = number(tag, type.equals("SUBAGENT_STARTED") ? entry.text("name") : null);
    String id = entry.text(type.startsWith("TOOL_") ? "toolCallId" : "messageId");
    if (id == null) {
      return owner;
    }
    String item = type.substring(0, type.lastIndexOf('_') + 1) + id;
    if (type.endsWith("_START") || type.endsWith("_SNAPSHOT")) {
      openers.put(item, owner);
    }
    return tag != null || type.endsWith("_RESULT") ? owner : openers.getOrDefault(item, 0);
  }

  /** Returns the number of a subagent, or 0 for none. A new one is labelled with the name. */
  int number(@Nullable String tag, @Nullable String name) {
    return tag == null ? 0 : numbers.computeIfAbsent(tag, id -> add(name == null ? id : name));
  }

  private int add(String label) {
    int times = timesNamed.merge(label, 1, Integer::sum);
    labels.add(times == 1 ? label : label + " " + times);
    return labels.size() - 1;
  }

  String label(int owner) {
    return labels.get(owner);
  }

  JsonArray toJson() {
    return JsonArray.of(labels.stream().map(JsonString::of).toList());
  }
}
