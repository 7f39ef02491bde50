package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the parent agent 0 and the subagents from 1. */
final class AgentNumbers {
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> labels = new ArrayList<>(List.of("Parent agent"));
  private final Map<String, Integer> timesNamed = new HashMap<>();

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
