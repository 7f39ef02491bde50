package dev.aguiwire.conformance.internal.view;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.internal.recording.Admission;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingListener;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.report.FindingJson;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.EngineOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a recording into the data that the page's script draws. Events, messages and states travel
 * as JSON text, which the script reads only when they come into sight, and without rounding.
 */
public final class PageData implements RecordingListener {
  private final List<JsonValue> events = new ArrayList<>();
  private final Map<String, Integer> types = new LinkedHashMap<>();
  private final AgentNumbers owners = new AgentNumbers();
  private final Timeline timeline;
  private final NavigableMap<Long, Integer> eventAtLine = new TreeMap<>();
  private final Pipeline pipeline;
  private final Limits limits;
  private final ProtocolVersion version;
  private @Nullable Playback playback;

  private PageData(Limits limits, ProtocolVersion version) {
    this.limits = limits;
    this.version = version;
    this.pipeline = Pipeline.standard().withProtocolVersion(version).withLimits(limits);
    this.timeline =
        new Timeline(owners, EngineOptions.DEFAULT.withLimits(limits).withProtocolVersion(version));
  }

  /** Returns the data for a recording and the checker's report on it. */
  public static JsonObject of(RecordingSource source, Report report, ProtocolVersion version) {
    var data = new PageData(source.limits(), version);
    source.play(data);
    return data.finish(report);
  }

  /** Tells whether a report's only errors are the file's own, which say nothing of a producer. */
  public static boolean isUnchecked(Report report) {
    long ofTheFile =
        report.findings().stream().filter(f -> f.rule().equals(Rule.RECORDING_IS_READABLE)).count();
    return ofTheFile > 0 && ofTheFile == report.count(Severity.ERROR);
  }

  @Override
  public FrameListener begin(RecordingReader reader) {
    RunAgentInput input = Admission.of(reader.request(), pipeline, limits).input();
    playback = new Playback(pipeline, input);
    var parser = new FrameParser(reader.form().wireFormat(), limits, version);
    boolean binary = reader.form() == Form.PROTOBUF;
    return frame -> add(frame, parser, binary);
  }

  @Override
  public void nextRequest(SavedRequest request) {
    playback().nextRequest(Admission.of(request, pipeline, limits).input());
  }

  @Override
  public void broken(AgUiException damage) {
    playback().reject(unreadable(String.valueOf(damage.getMessage())), events.size());
  }

  private Playback playback() {
    return requireNonNull(playback);
  }

  /** Numbers the events as the checker does, to which neither [DONE] nor a cut frame is one. */
  private void add(Frame frame, FrameParser parser, boolean binary) {
    try {
      JsonValue json = parser.parse(frame);
      JsonObject object = json instanceof JsonObject members ? members : JsonObject.EMPTY;
      var entry = new Entry(events.size(), object, playback().accept(json));
      int owner = timeline.accept(entry);
      JsonObject.Builder row = row(entry.type(), owner, frame);
      String item = entry.text(entry.type().startsWith("TOOL_") ? "toolCallId" : "messageId");
      if (item != null) {
        row.put("item", item);
      }
      events.add(row.put("json", binary ? json.toString() : frame.text()).build());
    } catch (SyntaxException fault) {
      if (!binary && RecordingReader.isDone(frame)) {
        playback().reject(unreadable(fault.detail()), -1);
      } else if (!fault.isCutOff()) {
        playback().acceptUnreadable(unreadable(fault.detail()));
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
    eventAtLine.putIfAbsent(frame.line(), events.size());
    return JsonObject.builder().put("type", number).put("owner", owner).put("line", frame.line());
  }

  private JsonObject finish(Report report) {
    var page =
        JsonObject.builder().put("source", report.source()).put("conforms", report.conforms());
    page.put("unchecked", isUnchecked(report));
    timeline.cutOffAt(events.size() - 1);
    playback().finish(page, owners);
    for (int index = 0; index < events.size(); index++) {
      Integer message = playback().messageOf(index);
      if (message != null) {
        events.set(index, ((JsonObject) events.get(index)).with("message", message));
      }
    }
    var counts = JsonObject.builder();
    for (Severity severity : Severity.values()) {
      counts.put(severity.id(), report.count(severity));
    }
    return page.put(
            "findings", JsonArray.of(report.findings().stream().map(this::describe).toList()))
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

  /** A finding that belongs to no event is shown at the next one in the file, or else the last. */
  private JsonObject describe(Finding finding) {
    Long event = finding.event();
    Map.Entry<Long, Integer> next =
        finding.line() == null ? null : eventAtLine.ceilingEntry(finding.line());
    long near = event != null ? event : next != null ? next.getValue() : Long.MAX_VALUE;
    return FindingJson.of(finding).with("near", Math.min(near, events.size() - 1));
  }
}
