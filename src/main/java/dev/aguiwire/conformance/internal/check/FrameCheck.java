package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.OfficialClient;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The framing rules: turns frames into events, and reports the frames that hold none. */
public final class FrameCheck implements FrameListener {
  private final StreamCheck stream;
  private final Cursor cursor;
  private final WireFormat format;
  private final Limits limits;
  private final FrameParser parser;
  private final boolean live;
  private final boolean binary;
  private boolean watchLineEndings;

  /** The official client splits at LF LF alone, so it joins such a frame to the next. */
  private boolean afterCarriageReturnFrame;

  private boolean officialClientFailed;
  private boolean cutInsideEvent;

  public FrameCheck(
      StreamCheck stream, WireFormat format, Limits limits, ProtocolVersion version, boolean live) {
    this.stream = stream;
    this.cursor = stream.cursor();
    this.format = format;
    this.limits = limits;
    this.parser = new FrameParser(format, limits, version);
    this.live = live;
    this.binary = format.equals(WireFormat.PROTOBUF);
    this.watchLineEndings = format.equals(WireFormat.SSE);
  }

  @Override
  public void frame(Frame frame) {
    if (watchLineEndings && frame.sawCarriageReturn()) {
      watchLineEndings = false;
      cursor.report(carriageReturn(), new Place(-1, frame.line(), null));
    }
    if (afterCarriageReturnFrame && !officialClientFailed) {
      officialClientFailed = true;
      cursor.amend(Rule.SSE_LF_LINE_ENDINGS, OfficialClient::fails);
    }
    afterCarriageReturnFrame = frame.endsInCarriageReturn();
    Event clean = parser.tryClean(frame);
    if (clean != null) {
      cursor.advanceTo(frame, frame.line());
      stream.accept(clean);
    } else if (!binary && RecordingReader.isDone(frame)) {
      cursor.report(done(), new Place(-1, frame.line(), frame::text));
    } else {
      inspect(frame);
    }
    if (live && frame.cutOff() && !cutInsideEvent && format.equals(WireFormat.SSE)) {
      String message =
          "the response ends with no blank line after its last event, which a standard SSE parser drops";
      cursor.report(
          Finding.of(Rule.SSE_LAST_EVENT_ENDS_WITH_BLANK_LINE, message),
          new Place(-1, frame.line(), null));
    }
    if (frame.length() > EventSize.ALWAYS_FITS) {
      EventSize.check(frame, binary, cursor);
    }
  }

  @Override
  public void strayLine(long line, String text) {
    String message = "the line " + quote(text) + " is no SSE field, so a client ignores it";
    cursor.report(Finding.of(Rule.SSE_LINES_ARE_FIELDS, message), new Place(-1, line, null));
  }

  private void inspect(Frame frame) {
    List<JsonPointer> doubled = new ArrayList<>();
    JsonValue json;
    try {
      json = parser.parse(frame, pointer -> keepFirstFew(doubled, pointer));
    } catch (SyntaxException e) {
      unreadable(frame, e);
      return;
    } catch (LimitExceededException e) {
      cursor.advanceTo(null, frame.line());
      throw e;
    }
    cursor.advanceTo(binary ? null : frame, frame.line());
    if (binary) {
      cursor.show(json);
    } else if (!frame.isValidUtf8()) {
      cursor.report(Finding.of(Rule.TEXT_IS_UTF8, "the event holds bytes that are not UTF-8"));
    }
    for (JsonPointer pointer : doubled) {
      List<String> path = pointer.segments();
      String message = "the key " + quote(path.get(path.size() - 1)) + " is written twice";
      cursor.report(Rule.JSON_KEYS_UNIQUE, pointer.value(), message + "; the last one counts");
    }
    stream.accept(json);
  }

  private static void keepFirstFew(List<JsonPointer> pointers, JsonPointer pointer) {
    if (pointers.size() < 100 && !pointers.contains(pointer)) {
      pointers.add(pointer);
    }
  }

  private void unreadable(Frame frame, SyntaxException fault) {
    if (fault.isCutOff()) {
      cutInsideEvent = true;
      Rule rule =
          binary ? Rule.PROTO_PARTIAL_FRAME_IS_TRUNCATION : Rule.RUN_ENDS_WITH_TERMINAL_EVENT;
      stream.truncate(
          Finding.of(rule, "the stream stops in the middle of an event"),
          new Place(-1, frame.line(), binary ? null : frame::text));
      return;
    }
    if (!binary && frame.length() == 0) {
      cursor.report(
          Finding.of(syntaxRule(frame), fault.detail()), new Place(-1, frame.line(), null));
      return;
    }
    cursor.advanceTo(binary ? null : frame, frame.line());
    List<JsonValue> events = binary ? List.of() : severalEvents(frame.text());
    if (!events.isEmpty()) {
      String message = "one frame holds " + events.size() + " events";
      String separator = format.equals(WireFormat.SSE) ? "a blank line" : "a line break";
      cursor.report(
          Finding.of(syntaxRule(frame), message)
              .withMend("Write " + separator + " after each event."));
      stream.accept(events.get(0));
      for (JsonValue event : events.subList(1, events.size())) {
        cursor.advanceTo(null, frame.line());
        cursor.show(event);
        stream.accept(event);
      }
      return;
    }
    cursor.report(Finding.of(syntaxRule(frame), fault.detail()));
    stream.unreadable();
    cursor.finishEvent();
  }

  private Rule syntaxRule(Frame frame) {
    if (binary) {
      return frame.length() == 0 ? Rule.PROTO_FRAME_LAYOUT : Rule.PROTO_UNDECODABLE_FRAME_FATAL;
    }
    return format.equals(WireFormat.SSE) ? Rule.SSE_ONE_EVENT_PER_FRAME : Rule.EVENT_HAS_TYPE;
  }

  /** The events of a frame that lacks only the separators between them, or else none. */
  private List<JsonValue> severalEvents(String text) {
    TreeReader reader = new TreeReader(limits.maxDepth(), limits.maxNumberLength());
    List<JsonValue> events = new ArrayList<>();
    try (JsonParser json = TreeReader.parserOf(text)) {
      while (json.nextToken() == JsonToken.START_OBJECT) {
        events.add(reader.value(json, 0, null));
      }
      return json.currentToken() == null && events.size() > 1 ? events : List.of();
    } catch (JacksonException | MalformedJsonException notJustThat) {
      return List.of();
    }
  }

  private Finding carriageReturn() {
    Finding finding = Finding.of(Rule.SSE_LF_LINE_ENDINGS, "lines end in CR or CRLF, not in LF");
    return live
        ? finding
        : finding.withMessage(
            finding.message()
                + "; if an editor, Git or the shell did that to the saved file, check it with"
                + " --disable sse-lf-line-endings");
  }

  private static Finding done() {
    return Finding.of(
            Rule.SSE_ONE_EVENT_PER_FRAME,
            "[DONE] is the end marker of OpenAI's streams, and no AG-UI event")
        .withMend("Drop the marker: the stream ends when the response closes.");
  }
}
