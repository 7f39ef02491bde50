package dev.aguiwire.conformance.internal.redact;

import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces the tokens of JSON text one by one. Whatever it does not know to be safe, goes. */
final class JsonRedactor {
  private static final Pattern KEYWORD =
      Pattern.compile("[A-Za-z][A-Za-z_.-]{0,39}|v?[0-9]{0,3}(\\.[0-9]{0,3}){0,2}");
  private static final Pattern MEDIA_TYPE =
      Pattern.compile("(application|audio|image|text|video)/[\\w.+-]{1,80}");
  private static final Pattern DATE =
      Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}[0-9TtZz:.+ -]{0,30}");
  private static final Pattern PREFIXED = Pattern.compile("[^.:/]++[.:/]");
  private static final Set<String> SCHEMA_KEYWORDS = Set.of("type", "properties", "required");

  private final StandIns standIns;

  /** An open object or array, and what the value that comes next in it is. */
  private static final class Level {
    final @Nullable Content members;
    Content next;
    boolean expectsName;

    Level(@Nullable Content members, Content next) {
      this.members = members;
      this.next = next;
      this.expectsName = members != null;
    }
  }

  JsonRedactor(StandIns standIns) {
    this.standIns = standIns;
  }

  /** Redacts events or a request. Each piece of streamed text goes to the operator. */
  String protocol(String json, UnaryOperator<String> deltas) {
    return String.join("", replace(Token.split(json), Content.PROTOCOL, deltas));
  }

  /** Returns the replacement of each token of an application's own JSON. */
  List<String> free(List<Token> tokens) {
    return replace(tokens, Content.FREE, standIns::text);
  }

  private List<String> replace(List<Token> tokens, Content root, UnaryOperator<String> deltas) {
    List<String> replaced = new ArrayList<>(tokens.size());
    Deque<Level> levels = new ArrayDeque<>(List.of(new Level(null, root)));
    for (Token token : tokens) {
      Level level = levels.element();
      if (token.kind() == Token.Kind.SPACE || token.kind() == Token.Kind.PUNCTUATION) {
        follow(token.text(), levels);
        replaced.add(token.text());
        continue;
      }
      JsonValue value = token.value();
      if (value instanceof JsonString text) {
        UnaryOperator<String> ofDelta = levels.size() == 2 ? deltas : standIns::text;
        String standIn =
            level.expectsName
                ? name(text.value(), level)
                : string(text.value(), level.next, ofDelta);
        replaced.add(JsonString.of(standIn).toString());
      } else if (value instanceof JsonNumber number && level.next != Content.INTEGER) {
        replaced.add(standIns.number(number));
      } else {
        replaced.add(value == null ? malformed(token) : token.text());
      }
      if (level.members != null && !(level.expectsName && value instanceof JsonString)) {
        level.next = Content.FREE;
      }
    }
    return replaced;
  }

  private static void follow(String mark, Deque<Level> levels) {
    Level level = levels.element();
    switch (mark) {
      case "{" -> levels.push(new Level(membersOf(level.next), Content.FREE));
      case "[" -> levels.push(new Level(null, elementsOf(level.next)));
      case "}", "]" -> {
        if (levels.size() > 1) {
          levels.pop();
        }
      }
      case ":" -> level.expectsName = false;
      case "," -> level.expectsName = level.members != null;
      default -> {}
    }
  }

  private static Content membersOf(Content object) {
    return switch (object) {
      case PROTOCOL, DOUBTFUL, METADATA, PARAMETERS -> object;
      default -> Content.FREE;
    };
  }

  private static Content elementsOf(Content list) {
    return switch (list) {
      case PROTOCOL -> Content.PROTOCOL;
      case DOUBTFUL, MESSAGE, DELTA -> Content.DOUBTFUL;
      default -> Content.FREE;
    };
  }

  private String name(String name, Level level) {
    boolean doubtful = level.members == Content.DOUBTFUL;
    Content known = doubtful || level.members == Content.PROTOCOL ? Content.ofMember(name) : null;
    level.next = known == null ? Content.FREE : doubtful ? known.inDoubt() : known;
    if (level.members == Content.PARAMETERS && SCHEMA_KEYWORDS.contains(name)) {
      level.next = name.equals("type") ? Content.KEYWORD : Content.FREE;
      return name;
    }
    boolean reserved = level.members == Content.METADATA && name.equals("ag-ui");
    return known != null || reserved ? name : standIns.key(name);
  }

  private String string(String value, Content content, UnaryOperator<String> deltas) {
    return switch (content) {
      case MESSAGE -> standIns.text(value);
      case DELTA -> deltas.apply(value);
      case ARGUMENTS -> String.join("", free(Token.split(value)));
      case POINTER -> standIns.pointer(value);
      case KEYWORD -> keptIf(KEYWORD, value);
      case DOUBTFUL_KEYWORD -> Content.isKeyword(value) ? value : standIns.word(value);
      case MEDIA_TYPE -> keptIf(MEDIA_TYPE, value);
      case DATE -> keptIf(DATE, value);
      case NAME -> styled(value);
      default -> standIns.word(value);
    };
  }

  private String keptIf(Pattern harmless, String value) {
    return harmless.matcher(value).matches() ? value : standIns.word(value);
  }

  private String styled(String name) {
    String word = standIns.word(name);
    boolean lowerCase = name.equals(name.toLowerCase(Locale.ROOT));
    return (PREFIXED.matcher(name).lookingAt() ? "app." : "")
        + (lowerCase ? word : word.toUpperCase(Locale.ROOT));
  }

  private static String malformed(Token token) {
    return switch (token.kind()) {
      case UNCLOSED_STRING -> "\"x";
      case STRING -> "\"\\x\"";
      // The start of a literal or a number can still be completed, which tells a cut from a fault.
      default -> isStartOfValue(token.text()) ? "-" : "x";
    };
  }

  private static boolean isStartOfValue(String word) {
    return "true".startsWith(word)
        || "false".startsWith(word)
        || "null".startsWith(word)
        || new Token(Token.Kind.WORD, word + "0").value() != null;
  }
}
