package dev.aguiwire.conformance.internal.view;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.report.FindingJson;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a recording into the data that the page's script draws. Events, messages and states travel
 * as JSON text, which the script reads only when they come into sight, and without rounding.
 */
public final class PageData {
  private final List<JsonValue> events = new ArrayList<>();
  private final Map<String, Integer> types = new LinkedHashMap<>();
  private final Owners owners = new Owners();
  private final Timeline timeline = new Timeline(owners);
  private final Playback playback;
  private final FrameParser parser;
  private final boolean binary;

  private PageData(RecordingReader reader, Limits limits, ProtocolVersion version) {
    Pipeline pipeline = Pipeline.standard().withProtocolVersion(version).withLimits(limits);
    WireFormat format =
        reader.form() == Form.REQUEST ? WireFormat.JSON_LINES : reader.form().wireFormat();
    parser = new FrameParser(format, limits, version);
    binary = format.equals(WireFormat.PROTOBUF);
    var requests = new FrameParser(WireFormat.JSON_LINES, limits, version);
    playback = new Playback(pipeline, startOf(reader.request(), requests, pipeline));
  }

  /** Returns the data for a recording and the checker's report on it. */
  public static JsonObject of(RecordingSource source, Report report, ProtocolVersion version) {
    try (RecordingReader reader = source.open()) {
      var data = new PageData(reader, source.limits(), version);
      try {
        reader.read(data::add);
      } catch (DecodingException brokenContainer) {
        data.playback.reject(unreadable(brokenContainer.detail()), data.events.size());
      }
      return data.finish(report);
    }
  }

  private static @Nullable Transcript startOf(
      @Nullable SavedRequest request, FrameParser parser, Pipeline pipeline) {
    try {
      return request == null
          ? null
          : Transcript.of(pipeline.admit(parser.parse(request.frame()), warning -> {}));
    } catch (SyntaxException | InvalidInputException inTheReport) {
      return null;
    }
  }

  /** Numbers the events as the checker does, to which neither [DONE] nor a cut frame is one. */
  private void add(Frame frame) {
    try {
      JsonValue json = parser.parse(frame);
      JsonObject object = json instanceof JsonObject members ? members : JsonObject.EMPTY;
      var entry = new Entry(events.size(), object, playback.accept(json));
      int owner = owners.of(entry);
      timeline.accept(entry, owner);
      events.add(row(entry.type(), owner, frame).put("json", json.toString()).build());
    } catch (SyntaxException fault) {
      if (!binary && RecordingReader.isDone(frame)) {
        playback.reject(unreadable(fault.detail()), -1);
      } else if (!fault.isCutOff()) {
        playback.acceptUnreadable(unreadable(fault.detail()));
        String text = binary ? frame.length() + " bytes of protobuf" : frame.text();
        events.add(row("(unreadable)", 0, frame).put("text", text).build());
      }
    }
  }

  private static Finding unreadable(String why) {
    return Finding.of(Rule.RECORDING_IS_READABLE, why);
  }

  private JsonObject.Builder row(String type, int owner, Frame frame) {
    int number = types.computeIfAbsent(Text.shorten(type, 100), unused -> types.size());
    return JsonObject.builder().put("type", number).put("owner", owner).put("line", frame.line());
  }

  private JsonObject finish(Report report) {
    var page =
        JsonObject.builder().put("source", report.source()).put("conforms", report.conforms());
    timeline.cutOffAt(events.size() - 1);
    playback.finish(page, owners);
    for (int index = 0; index < events.size(); index++) {
      Integer message = playback.messageOf(index);
      if (message != null) {
        events.set(index, ((JsonObject) events.get(index)).with("message", message));
      }
    }
    var counts = JsonObject.builder();
    for (Severity severity : Severity.values()) {
      counts.put(severity.id(), report.count(severity));
    }
    return page.put(
            "findings", JsonArray.of(report.findings().stream().map(PageData::describe).toList()))
        .put("findingCounts", counts.build())
        .put("omittedFindings", report.omittedFindings())
        .put("types", JsonArray.of(types.keySet().stream().map(JsonString::of).toList()))
        .put("owners", owners.toJson())
        .put("spans", timeline.spans())
        .put("runs", timeline.runs())
        .put("usage", timeline.usage())
        .put("events", JsonArray.of(events))
        .build();
  }

  private static JsonObject describe(Finding finding) {
    return FindingJson.of(finding).with("advice", finding.mend());
  }
}
