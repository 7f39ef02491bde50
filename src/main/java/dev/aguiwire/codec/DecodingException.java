package dev.aguiwire.codec;

import dev.aguiwire.AgUiException;
import dev.aguiwire.internal.Text;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Input that could not be decoded: a {@link SyntaxException} if the bytes are no document at all, a
 * {@link ShapeException} if the document is not what the protocol describes.
 *
 * <p>The message says what was expected, what was found, where, and the likely cause if there is
 * one. Input that it quotes is escaped and cut short, so it is safe to log.
 */
public abstract class DecodingException extends AgUiException {
  private static final long serialVersionUID = 1L;

  static final long NOWHERE = -1;

  private final String pointer;
  private final String expected;
  private final String found;
  private final @Nullable String likelyCause;
  private long eventIndex = NOWHERE;
  private long line = NOWHERE;

  DecodingException(String pointer, String expected, String found, @Nullable String likelyCause) {
    super("expected " + expected + " but was " + found);
    this.pointer = pointer;
    this.expected = expected;
    this.found = found;
    this.likelyCause = likelyCause;
  }

  /** Returns the JSON Pointer to the fault within its document; empty for the whole document. */
  public String pointer() {
    return pointer;
  }

  /** Returns what should have been there, such as "an integer". */
  public String expected() {
    return expected;
  }

  /** Returns what was there, such as {@code the string "12"}. */
  public String found() {
    return found;
  }

  /** Returns the mistake that usually leads to this fault, if one is known. */
  public Optional<String> likelyCause() {
    return Optional.ofNullable(likelyCause);
  }

  /** Returns the event's place in its stream, counted from 0, if it was read from a stream. */
  public OptionalLong eventIndex() {
    return eventIndex == NOWHERE ? OptionalLong.empty() : OptionalLong.of(eventIndex);
  }

  /** Returns the line on which the event starts, counted from 1, if it came from a text stream. */
  public OptionalLong line() {
    return line == NOWHERE ? OptionalLong.empty() : OptionalLong.of(line);
  }

  /** Returns the message without the pointer, the event index and the line. */
  public String detail() {
    return super.getMessage() + cause();
  }

  @Override
  public String getMessage() {
    StringJoiner position = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (eventIndex != NOWHERE) {
      position.add("event " + eventIndex);
    }
    if (line != NOWHERE) {
      position.add("line " + line);
    }
    String place = pointer.isEmpty() ? "" : " at " + Text.safe(Text.shorten(pointer, 200));
    return super.getMessage() + place + position + cause();
  }

  private String cause() {
    return likelyCause == null ? "" : "; " + likelyCause;
  }

  /** Adds the position in a stream, which the code that finds the fault does not know. */
  DecodingException locate(long eventIndex, long line) {
    this.eventIndex = eventIndex;
    this.line = line > 0 ? line : NOWHERE;
    return this;
  }
}
