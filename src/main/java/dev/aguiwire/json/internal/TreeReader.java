package dev.aguiwire.json.internal;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/**
 * A reader of JSON into values, within limits on depth and number length. It does not recurse.
 * Where an object repeats a name the last value counts. Immutable and safe to share.
 */
public final class TreeReader {
  /** The depth that {@link #standard()} allows. */
  public static final int STANDARD_DEPTH = 1000;

  private static final TreeReader STANDARD = new TreeReader(STANDARD_DEPTH, 1000);
  private static final int LONG_SAFE_DIGITS = 18;

  /** Many repeats below one long name would otherwise cost the product of the two. */
  private static final int MOST_REPORTED_CHARACTERS = 1 << 20;

  private final int maxDepth;
  private final int maxNumberLength;

  /** Makes a reader, which costs nothing. */
  public TreeReader(int maxDepth, int maxNumberLength) {
    this.maxDepth = maxDepth;
    this.maxNumberLength = maxNumberLength;
  }

  /** Returns the reader behind {@link JsonValue#parse}. */
  public static TreeReader standard() {
    return STANDARD;
  }

  /** Returns the shared factory, whose own limits are lifted so that ours speak instead. */
  public static JsonFactory factory() {
    return Jackson.FACTORY;
  }

  /** Returns a parser from the shared factory. */
  public static JsonParser parserOf(String text) {
    return factory().createParser(ObjectReadContext.empty(), text);
  }

  /** Reads exactly one document, or throws {@link MalformedJsonException}. */
  public JsonValue read(String json) {
    return read(json, null);
  }

  /** Reads exactly one document, and reports the place of each repeated name. */
  public JsonValue read(String json, @Nullable Consumer<JsonPointer> duplicates) {
    return document(parserOf(SurrogateNames.unescaped(json)), duplicates);
  }

  private JsonValue document(JsonParser parser, @Nullable Consumer<JsonPointer> duplicates) {
    boolean complete = false;
    try (parser) {
      if (parser.nextToken() == null) {
        throw refusal(Kind.EMPTY, "expected JSON but there was nothing", parser.currentLocation());
      }
      JsonValue value = value(parser, 0, duplicates);
      complete = true;
      if (parser.nextToken() != null) {
        throw trailing(parser.currentTokenLocation());
      }
      return value;
    } catch (JacksonException e) {
      throw complete ? trailing(e.getLocation()) : translate(e);
    }
  }

  /**
   * Reads the value that starts at the parser's current token, and stops on its last token.
   * Jackson's own exceptions pass through.
   *
   * @param enclosing how many objects and arrays are already open around the value
   * @param duplicates told the place of each repeated name, relative to this value, until the
   *     places add up to a megabyte
   */
  public JsonValue value(
      JsonParser parser, int enclosing, @Nullable Consumer<JsonPointer> duplicates) {
    Open open = null;
    int depth = enclosing;
    long reported = 0;
    for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
      JsonValue value;
      if (token.isStructStart()) {
        if (++depth > maxDepth) {
          String reason = "the JSON nests more than " + maxDepth + " levels deep";
          throw refusal(Kind.TOO_DEEP, reason, parser.currentTokenLocation());
        }
        open = new Open(open, token == JsonToken.START_OBJECT);
        continue;
      } else if (open != null && token == JsonToken.PROPERTY_NAME) {
        open.name = parser.currentName();
        if (duplicates != null && reported < MOST_REPORTED_CHARACTERS && open.repeatsName()) {
          JsonPointer place = open.place();
          reported += place.value().length();
          duplicates.accept(place);
        }
        continue;
      } else if (open != null && token.isStructEnd()) {
        value = open.close();
        open = open.parent;
        depth--;
      } else {
        value = scalar(parser, token);
      }
      if (open == null) {
        return value;
      }
      open.add(value);
    }
    throw refusal(Kind.TRUNCATED, "the JSON ends too soon", parser.currentLocation());
  }

  private JsonValue scalar(JsonParser parser, JsonToken token) {
    return switch (token) {
      case VALUE_STRING -> JsonString.of(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser, token);
      case VALUE_TRUE -> JsonBoolean.TRUE;
      case VALUE_FALSE -> JsonBoolean.FALSE;
      case VALUE_NULL -> JsonNull.INSTANCE;
      default ->
          throw refusal(
              Kind.SYNTAX, "expected a value but was " + token, parser.currentTokenLocation());
    };
  }

  private JsonNumber number(JsonParser parser, JsonToken token) {
    int length = parser.getStringLength();
    if (length > maxNumberLength) {
      String reason = "a number has more than " + maxNumberLength + " characters";
      throw refusal(Kind.NUMBER_TOO_LONG, reason, parser.currentTokenLocation());
    }
    if (token == JsonToken.VALUE_NUMBER_INT && length <= LONG_SAFE_DIGITS) {
      long value = parser.getLongValue();
      if (value != 0 || length == 1) { // A long cannot hold the sign of -0.
        return JsonNumber.of(value);
      }
    }
    return JsonNumber.parse(parser.getString());
  }

  /** Words a parser's failure without Jackson's advice about its own features. */
  private static MalformedJsonException translate(JacksonException failure) {
    String reason = String.valueOf(failure.getOriginalMessage());
    if (failure instanceof UnexpectedEndOfInputException
        || reason.startsWith("Unexpected end-of-input")) {
      return refusal(Kind.TRUNCATED, "the JSON ends too soon", failure.getLocation());
    }
    for (String advice :
        List.of(": enable `", " (not recognized as", " (for ", " (consider ", ": maybe a")) {
      int at = reason.indexOf(advice);
      reason = at < 0 ? reason : reason.substring(0, at);
    }
    String worded = Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    return refusal(Kind.SYNTAX, Text.safe(worded), failure.getLocation());
  }

  private static MalformedJsonException trailing(@Nullable TokenStreamLocation place) {
    return refusal(Kind.TRAILING_CONTENT, "more follows the end of the JSON value", place);
  }

  private static MalformedJsonException refusal(
      Kind kind, String reason, @Nullable TokenStreamLocation place) {
    int line = place == null ? 1 : Math.max(1, place.getLineNr());
    int column = place == null ? 1 : Math.max(1, place.getColumnNr());
    return new MalformedJsonException(kind, reason, line, column);
  }

  /** An object or array whose end has not been read. */
  private static final class Open {
    final @Nullable Open parent;
    private final JsonObject.@Nullable Builder members;
    private final List<JsonValue> elements;
    String name = "";
    private @Nullable Set<String> names;

    Open(@Nullable Open parent, boolean object) {
      this.parent = parent;
      this.members = object ? JsonObject.builder() : null;
      this.elements = object ? List.of() : new ArrayList<>();
    }

    boolean repeatsName() {
      if (names == null) {
        names = new HashSet<>();
      }
      return !names.add(name);
    }

    JsonPointer place() {
      List<JsonPointer> steps = new ArrayList<>();
      for (Open at = this; at != null; at = at.parent) {
        steps.add(JsonPointer.ROOT.append(at.members != null ? at.name : "" + at.elements.size()));
      }
      StringBuilder text = new StringBuilder();
      for (int i = steps.size() - 1; i >= 0; i--) {
        text.append(steps.get(i));
      }
      return JsonPointer.of(text.toString());
    }

    void add(JsonValue value) {
      if (members != null) {
        members.put(name, value);
      } else {
        elements.add(value);
      }
    }

    JsonValue close() {
      return members != null ? members.build() : JsonArray.of(elements);
    }
  }

  /** Loaded only when text is first read. */
  private static final class Jackson {
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            // The shared table of names would keep strangers' names, of any length, for good.
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();
  }
}
