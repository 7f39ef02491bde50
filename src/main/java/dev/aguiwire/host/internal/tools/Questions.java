package dev.aguiwire.host.internal.tools;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which calls need approval, and what the user is asked.
 *
 * @param byTool for the tools of which every call does
 * @param rules each gives a question for some calls, from the tool's name and the arguments
 */
public record Questions(
    Map<String, Function<JsonValue, String>> byTool,
    List<BiFunction<String, JsonValue, Optional<String>>> rules) {
  public static final Questions NONE = new Questions(Map.of(), List.of());

  public Questions with(String tool, Function<JsonValue, String> question) {
    Map<String, Function<JsonValue, String>> more = new HashMap<>(byTool);
    more.put(requireNonNull(tool, "tool"), requireNonNull(question, "question"));
    return new Questions(more, rules);
  }

  public Questions with(BiFunction<String, JsonValue, Optional<String>> rule) {
    requireNonNull(rule, "rule");
    return new Questions(byTool, Stream.concat(rules.stream(), Stream.of(rule)).toList());
  }

  Optional<String> about(String tool, JsonValue arguments) {
    Function<JsonValue, String> always = byTool.get(tool);
    if (always != null) {
      return Optional.of(requireNonNull(always.apply(arguments), "the question is null"));
    }
    return rules.stream()
        .flatMap(rule -> requireNonNull(rule.apply(tool, arguments), "a rule gave null").stream())
        .findFirst();
  }
}
