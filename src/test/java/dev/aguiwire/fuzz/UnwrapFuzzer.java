package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.harmless;
import static dev.aguiwire.fuzz.Claims.holds;
import static dev.aguiwire.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.WrappedForms;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Any file is unwrapped or refused, alike however its bytes arrive; and any text in an event comes
 * back unchanged out of every wrapping.
 */
public final class UnwrapFuzzer {
  private static final int LONGEST_TEXT = 64;

  private UnwrapFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0 && input.length <= LONGEST_TEXT) {
      List<JsonValue> events = run(new String(input, 1, input.length - 1, UTF_8));
      List<String> forms = List.copyOf(WrappedForms.of(events).values());
      String form = forms.get((input[0] & 0xFF) % forms.size());
      List<JsonValue> unwrapped = new ArrayList<>();
      RecordingSource.ofBytes("fuzz", form.getBytes(UTF_8))
          .play(reader -> frame -> unwrapped.add(JsonValue.parse(frame.text())));
      same(events, unwrapped, form);
    }
    same(
        read(input, Integer.MAX_VALUE),
        read(input, 1 + input.length % 7),
        "the frames, read in pieces");
  }

  private static List<String> read(byte[] input, int piece) {
    InputStream in =
        new ByteArrayInputStream(input) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, piece));
          }
        };
    List<String> seen = new ArrayList<>();
    try {
      RecordingSource.ofStream("fuzz", in)
          .withNotes(Claims::harmless)
          .play(
              reader ->
                  frame -> {
                    holds(frame.line() >= 0, "the frame's line");
                    seen.add(frame.line() + " " + frame.text());
                  });
    } catch (AgUiException refused) {
      harmless(refused.getMessage());
      if (refused.getMessage().contains("gzip")) {
        seen.clear(); // The JDK's inflater drops what it had expanded in the call that fails.
      }
      seen.add("refused");
    }
    return seen;
  }

  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>(Seeds.recordings());
    for (String form : WrappedForms.of(run("é")).values()) {
      seeds.add(form.getBytes(UTF_8));
      seeds.add(((char) (seeds.size() % 128) + "{\"type\":\"RUN_ERROR\"}\\n```").getBytes(UTF_8));
    }
    String message = "{\"data\":" + JsonString.of(run("").get(0).toString()) + "}";
    seeds.add(
        ("{\"log\":{\"entries\":[{\"_webSocketMessages\":[" + message + "]}]}}").getBytes(UTF_8));
    return seeds;
  }

  private static List<JsonValue> run(String text) {
    JsonObject ids = JsonObject.EMPTY.with("type", "").with("threadId", "t").with("runId", "r");
    return List.of(
        ids.with("type", "RUN_STARTED"),
        JsonObject.EMPTY
            .with("type", "TEXT_MESSAGE_CHUNK")
            .with("messageId", "m")
            .with("delta", text),
        ids.with("type", "RUN_FINISHED"));
  }
}
