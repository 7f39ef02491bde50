package dev.aguiwire.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The prose of the rules. It is read on first use, so a check that finds nothing never pays. */
final class RuleCatalogue {
  private static final Map<String, Prose> ENTRIES = parse(read("rules.txt"));

  private RuleCatalogue() {}

  /** The rules that only the conformance kit checks, which the catalogue alone declares. */
  static final class Kit {
    private static final Map<String, Prose> ENTRIES =
        parse(read("kit-rules.txt") + "\n" + read("kit-client-rules.txt"));

    static final Map<String, Rule> RULES = kitRules();

    private Kit() {}
  }

  /** One rule's section of {@code rules.txt}, which describes its own layout at its top. */
  record Prose(String topic, String section) {
    boolean advisory() {
      return field("advisory") != null;
    }

    String page() {
      String kit = field("kit");
      String line = kit != null ? kit : section.substring(0, section.indexOf('\n'));
      return line.endsWith(" index") ? "" : line.substring(line.lastIndexOf(' ') + 1);
    }

    String summary() {
      return requireNonNull(field("summary"));
    }

    String fix() {
      return requireNonNull(field("fix"));
    }

    @Nullable String note() {
      String note = field("note");
      return note == null && field("kit") != null
          ? "No recording shows it: `agui test` checks it."
          : note;
    }

    @Nullable String failing() {
      return example('-');
    }

    @Nullable String fixed() {
      return example('+');
    }

    private @Nullable String field(String name) {
      String label = "\n" + name + ": ";
      int at = section.indexOf(label);
      return at < 0 ? null : section.substring(at + label.length(), section.indexOf('\n', at + 1));
    }

    private @Nullable String example(char side) {
      StringBuilder text = new StringBuilder();
      for (String line : section.split("\n", -1)) {
        if (!line.isEmpty() && (line.charAt(0) == side || line.charAt(0) == '=')) {
          text.append(line, Math.min(2, line.length()), line.length()).append('\n');
        }
      }
      return text.isEmpty() ? null : text.toString().replace('␍', '\r');
    }
  }

  static Prose entry(Rule rule) {
    Prose entry = ENTRIES.get(rule.id());
    return entry != null ? entry : requireNonNull(Kit.ENTRIES.get(rule.id()), rule.id());
  }

  /** The message for an unknown id, which suggests the rule that shares most of its words. */
  static String noSuchRule(String id) {
    String[] words = id.toLowerCase(Locale.ROOT).split("[-_ ]", -1);
    Rule closest = null;
    int most = 0;
    for (Rule rule : Rule.all()) {
      int shared = 0;
      for (String word : words) {
        shared += rule.id().contains(word) ? word.length() : 0;
      }
      if (shared > most) {
        most = shared;
        closest = rule;
      }
    }
    String hint = most * 2 > id.length() ? "; did you mean " + closest + "?" : "";
    return "no rule has the id " + Text.quote(id) + hint;
  }

  private static Map<String, Prose> parse(String text) {
    Map<String, Prose> entries = new LinkedHashMap<>();
    String topic = "";
    for (int start = 0; start < text.length(); ) {
      int blankLine = text.indexOf("\n\n", start);
      int end = blankLine < 0 ? text.length() : blankLine + 1;
      String section = text.substring(start, end);
      if (section.startsWith("#")) {
        topic = section.substring(1).strip();
      } else if (section.startsWith("[")) {
        String id = section.substring(1, section.indexOf(']'));
        if (entries.put(id, new Prose(topic, section)) != null) {
          throw new IllegalStateException("the catalogue has two entries for " + id);
        }
      }
      start = end + 1;
    }
    return entries;
  }

  private static Map<String, Rule> kitRules() {
    Map<String, Rule> rules = new LinkedHashMap<>();
    Kit.ENTRIES.forEach(
        (id, entry) -> {
          String declaration = entry.field("kit");
          if (declaration != null) {
            String[] words = declaration.split(" ", 3);
            Severity severity = Severity.valueOf(words[0].toUpperCase(Locale.ROOT));
            Layer layer = Layer.valueOf(words[1].toUpperCase(Locale.ROOT));

            rules.put(id, new Rule(id, layer, severity, false));
          }
        });
    return rules;
  }

  private static String read(String file) {
    try (InputStream in = RuleCatalogue.class.getResourceAsStream(file)) {
      return new String(requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
