package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.internal.DocumentReader;
import dev.aguiwire.codec.internal.fast.FastReader;
import dev.aguiwire.codec.internal.fast.FastWriter;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.JsonOutput;
import dev.aguiwire.json.internal.TextEncoding;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The JSON codec for events and every other record of the protocol. Instances come from {@link
 * #tolerant()} and {@link #strict()}, are immutable, and are safe to share between threads.
 *
 * <p>Decoding coerces nothing and fills in no default. It keeps the digits of numbers, lone
 * surrogates and the nulls that are data, and takes members in any order. Encoding writes compact
 * JSON with an event's {@code type} first and absent fields left out, whatever the options.
 *
 * <pre>{@code
 * AgUiJson json = AgUiJson.tolerant();
 * Event event = json.decodeEvent("{\"type\":\"STEP_STARTED\",\"stepName\":\"plan\"}");
 * String text = json.encode(event);
 * }</pre>
 */
public final class AgUiJson {
  private static final AgUiJson TOLERANT = new AgUiJson(false, Binder.DEFAULT, Limits.defaults());
  private static final AgUiJson STRICT = new AgUiJson(true, Binder.DEFAULT, Limits.defaults());

  private final boolean strict;
  private final Binder binder;
  private final Limits limits;

  private AgUiJson(boolean strict, Binder binder, Limits limits) {
    this.strict = strict;
    this.binder = binder;
    this.limits = limits;
  }

  /**
   * Returns the codec for what a peer sends. It keeps unknown events, members and union variants,
   * and writes them back. It reads as absent the nulls that producers before 1.0 wrote, such as
   * {@code "outcome": null}. Of two members with one name, the last counts.
   */
  public static AgUiJson tolerant() {
    return TOLERANT;
  }

  /**
   * Returns the codec that accepts just what the schema does, for tests and authoring. It refuses
   * unknown material, null in any optional field, and two members with one name.
   */
  public static AgUiJson strict() {
    return STRICT;
  }

  /** Returns this codec with other limits on what it decodes. */
  public AgUiJson withLimits(Limits limits) {
    return new AgUiJson(strict, binder, requireNonNull(limits, "limits"));
  }

  /**
   * Returns this codec for another version of the protocol than 1.0. Fields of later versions are
   * unknown material, which a strict codec refuses.
   */
  public AgUiJson withProtocolVersion(ProtocolVersion version) {
    return new AgUiJson(strict, binder.withVersion(requireNonNull(version, "version")), limits);
  }

  /**
   * Returns a codec that reads null in an optional field as absent, for producers that write out
   * every empty field. It still refuses a null {@code subagentRunId}.
   */
  public AgUiJson withNullsAsAbsent(boolean nullsAsAbsent) {
    return new AgUiJson(strict, binder.withNullsAsAbsent(nullsAsAbsent), limits);
  }

  /** Returns the limits on what this codec decodes. */
  public Limits limits() {
    return limits;
  }

  /** Returns the version of the protocol whose fields this codec knows. */
  public ProtocolVersion protocolVersion() {
    return binder.version();
  }

  /** Decodes one event, as {@link #decode(String, Class)} does. */
  public Event decodeEvent(String json) {
    return decode(json, Event.class);
  }

  /** Decodes one event, as {@link #decode(byte[], Class)} does. */
  public Event decodeEvent(byte[] json) {
    return decode(json, Event.class);
  }

  /**
   * Decodes one document.
   *
   * @param type a type of the model, such as {@code RunAgentInput} or {@code Message}
   * @throws SyntaxException if the text is not one JSON document
   * @throws ShapeException if the document is not of that type
   * @throws LimitExceededException if it is too large or too deep
   * @throws IllegalArgumentException if the type is not part of the model
   */
  public <T> T decode(String json, Class<T> type) {
    checkLength(json.length());
    byte[] utf8 = json.getBytes(UTF_8);
    checkLength(utf8.length);
    T value = hasLoneSurrogate(json) ? null : tryFast(utf8, type);
    return value != null ? value : decodeByReference(TextEncoding.withoutMark(json), type);
  }

  /**
   * Decodes one document from UTF-8, UTF-16 or UTF-32, after any byte order mark. Bytes that are
   * not valid there read as U+FFFD. It throws what {@link #decode(String, Class)} does.
   */
  public <T> T decode(byte[] json, Class<T> type) {
    checkLength(json.length);
    T value = tryFast(json, type);
    return value != null ? value : decodeByReference(TextEncoding.decode(json), type);
  }

  /**
   * Decodes a document that has already been parsed.
   *
   * @throws ShapeException if the document is not of that type
   * @throws IllegalArgumentException if the type is not part of the model
   */
  public <T> T decode(JsonValue json, Class<T> type) {
    return requireNonNull(binder.bind(requireNonNull(json, "json"), type, this::judge));
  }

  /**
   * Returns the JSON text of a value of the model, or of a list of them.
   *
   * @throws IllegalArgumentException if the value is not part of the model
   */
  public String encode(Object value) {
    return write(value).toString();
  }

  /** Returns what {@link #encode} does, as UTF-8. */
  public byte[] encodeToBytes(Object value) {
    return write(value).toByteArray();
  }

  /** Returns what {@link #encode} does, as a tree. */
  public JsonValue toJson(Object value) {
    return Unbinder.toJson(value);
  }

  FrameParser newParser(WireFormat format) {
    return new FrameParser(format, limits, binder.version(), !strict, binder.readsNullsAsAbsent());
  }

  Event decodeFrame(Frame frame, FrameParser parser) {
    Event event = parser.tryClean(frame);
    return event != null ? event : decode(parser.parse(frame, duplicateKeys()), Event.class);
  }

  private static JsonOutput write(Object value) {
    JsonOutput out = new JsonOutput();
    FastWriter.write(value, out);
    return out;
  }

  private <T> @Nullable T tryFast(byte[] utf8, Class<T> type) {
    Object value =
        new FastReader(limits, binder.version(), !strict, binder.readsNullsAsAbsent())
            .read(utf8, 0, utf8.length, ValueType.of(type));
    return type.isInstance(value) ? type.cast(value) : null;
  }

  private <T> T decodeByReference(String text, Class<T> type) {
    return decode(DocumentReader.read(text, limits, false, duplicateKeys()), type);
  }

  private void checkLength(int length) {
    if (length > limits.maxFrameBytes()) {
      throw limits.exceeded(Limit.FRAME_BYTES);
    }
  }

  private void judge(Problem problem) {
    boolean absent =
        binder.readsNullsAsAbsent()
            && (problem.kind() == Problem.Kind.RETIRED_NULL
                || problem.kind() == Problem.Kind.TOLERATED_NULL);
    if (problem.isFatal() || (strict && !absent)) {
      throw new ShapeException(
          problem.pointer().value(), problem.expected(), problem.found(), problem.likelyCause());
    }
  }

  private @Nullable Consumer<JsonPointer> duplicateKeys() {
    return strict ? AgUiJson::refuseDuplicate : null;
  }

  private static void refuseDuplicate(JsonPointer member) {
    String name = member.segments().get(member.segments().size() - 1);
    throw new ShapeException(
        member.value(),
        "each member once",
        "a second " + Text.quote(name),
        name.equals("type") ? "the serializer adds a type to a class that already has one" : null);
  }

  /** UTF-8 cannot hold one, so such text has to be read as characters. */
  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return !UTF_8.newEncoder().canEncode(text);
      }
    }
    return false;
  }
}
