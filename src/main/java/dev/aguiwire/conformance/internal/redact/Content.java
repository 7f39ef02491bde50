package dev.aguiwire.conformance.internal.redact;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the value of a member is, which decides how much of it may stay. It goes by the member's
 * name alone, since a faulty recording has members where the protocol has none.
 */
enum Content {
  /** An object of the protocol, or a list of them. */
  PROTOCOL,
  /**
   * An id, a name, a part or a patch operation, in whose place producers put their own data too.
   */
  DOUBTFUL,
  /** An application's own JSON, of which only the nesting, booleans and nulls stay. */
  FREE,
  /** Free JSON with one reserved key. */
  METADATA,
  /** The JSON Schema of a tool's arguments, whose {@code required} the rules read. */
  PARAMETERS,
  /** A message's text, its parts, or an activity's own JSON. */
  MESSAGE,
  /** A piece of text or arguments, or a patch. */
  DELTA,
  ARGUMENTS,
  POINTER,
  /** A count of tokens, or a time. */
  INTEGER,
  /** One of the protocol's own words, such as a type, a role or a version. */
  KEYWORD,
  /** A keyword in a doubtful place, which stays only if the protocol has it. */
  DOUBTFUL_KEYWORD,
  MEDIA_TYPE,
  DATE,
  /** A name of which the rules read the prefix and the case. */
  NAME;

  private static final Map<String, Content> OF_MEMBER = new TreeMap<>();

  private static final Set<String> KEYWORDS = new HashSet<>(Set.of("binary"));
  private static final Set<String> WORDS = new HashSet<>();
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z_-])");

  static {
    Set<Class<?>> seen = new HashSet<>();
    collect(ValueType.of(Event.class), seen);
    collect(ValueType.of(RunAgentInput.class), seen);
    OF_MEMBER.putAll(
        Map.of(
            "metadata", METADATA,
            "parameters", PARAMETERS,
            "content", MESSAGE,
            "text", MESSAGE,
            "delta", DELTA,
            "arguments", ARGUMENTS,
            "protocolVersion", KEYWORD,
            "mimeType", MEDIA_TYPE,
            "expiresAt", DATE));
    OF_MEMBER.putAll(Map.of("name", NAME, "toolCallName", NAME, "provider", NAME));
    // The members of retired shapes.
    OF_MEMBER.putAll(Map.of("data", FREE, "url", FREE, "filename", FREE, "title", FREE));
    OF_MEMBER.keySet().forEach(name -> WORDS.addAll(wordsOf(name)));
  }

  /**
   * Returns what a member holds, if its name is the protocol's, or close to one or to its words.
   */
  static @Nullable Content ofMember(String name) {
    if (OF_MEMBER.containsKey(name)) {
      return OF_MEMBER.get(name);
    }
    boolean harmless =
        WORDS.containsAll(wordsOf(name)) || Text.closest(name, OF_MEMBER.keySet()) != null;
    // No rule reads the value of an unknown member, which may well be something else.
    return harmless ? FREE : null;
  }

  /** Tells whether a value is one of the protocol's types, roles and the like, or close to one. */
  static boolean isKeyword(String value) {
    return KEYWORDS.contains(value) || Text.closest(value, KEYWORDS) != null;
  }

  /** Returns what this is as a member of an object that may be an application's own. */
  Content inDoubt() {
    return switch (this) {
      case PROTOCOL -> DOUBTFUL;
      case KEYWORD -> DOUBTFUL_KEYWORD;
      case INTEGER, DATE, PARAMETERS -> FREE;
      default -> this;
    };
  }

  private static List<String> wordsOf(String name) {
    return WORD_BREAK.splitAsStream(name).map(Text::fold).toList();
  }

  private static void collect(ValueType type, Set<Class<?>> seen) {
    switch (type.kind()) {
      case LIST, PATCH, CONTENT -> collect(type.element(), seen);
      case UNION -> type.union().members().forEach(member -> collect(member, seen));
      case RECORD -> collect(type.shape(), seen);
      default -> {}
    }
  }

  private static void collect(Shape shape, Set<Class<?>> seen) {
    if (!seen.add(shape.type())) {
      return;
    }
    for (Field field : shape.fields()) {
      OF_MEMBER.merge(field.name(), of(field), Content::either);
      if (field.constant() != null) {
        KEYWORDS.add(field.constant());
      } else if (field.type().kind() == ValueType.Kind.VOCABULARY) {
        KEYWORDS.addAll(field.type().knownValues());
      }
      collect(field.type(), seen);
    }
  }

  private static Content either(Content a, Content b) {
    if (a == b) {
      return a;
    }
    return a.inDoubt() == DOUBTFUL && b.inDoubt() == DOUBTFUL ? DOUBTFUL : FREE;
  }

  private static Content of(Field field) {
    return switch (field.type().kind()) {
      case JSON, OBJECT -> FREE;
      case POINTER -> POINTER;
      case INTEGER -> INTEGER;
      case VOCABULARY -> KEYWORD;
      case RECORD, UNION, LIST, PATCH, CONTENT -> PROTOCOL;
      default -> field.constant() == null ? DOUBTFUL : KEYWORD;
    };
  }
}
