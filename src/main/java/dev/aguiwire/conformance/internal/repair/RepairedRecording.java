package dev.aguiwire.conformance.internal.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.internal.recording.Container;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingWriter;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.internal.PrettyJson;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The last stage, which writes in the form of the source. An unchanged event keeps its bytes and
 * its SSE id, and a request that was saved in the source stays in it.
 */
final class RepairedRecording implements Stage {
  private final RecordingWriter writer;
  private final boolean binary;
  private final boolean indents;
  private final boolean keepsCarriageReturns;
  private @Nullable EventEncoder protobuf;

  RepairedRecording(RecordingReader source, RepairPlan plan, OutputStream out) {
    SavedRequest request = source.requestInside();
    String json = request == null ? null : request.frame().text();
    this.writer = new RecordingWriter(source.form(), source.container(), json, out);
    this.binary = source.form() == Form.PROTOBUF;
    this.indents = source.form() == Form.JSON && source.container() == Container.NONE;
    this.keepsCarriageReturns = !plan.has(Repair.USE_LF);
  }

  @Override
  public void accept(StagedEvent entry) {
    if (entry.original() instanceof Frame frame && (!indents || entry.json().isEmpty())) {
      writer.useCarriageReturns(keepsCarriageReturns && frame.sawCarriageReturn());
      // Ending an event that was cut off would pass a truncated stream off as a malformed one.
      writer.write(frame, entry.id(), frame.cutOff() && entry.json().isEmpty());
    } else if (binary) {
      writeProtobuf(entry);
    } else {
      String json = indents ? PrettyJson.text(entry.json()) : entry.json().toString();
      byte[] bytes = json.getBytes(UTF_8);
      writer.write(Frame.of(bytes, 0, bytes.length, 0), entry.id(), false);
    }
  }

  @Override
  public void end() {
    writer.end();
  }

  private void writeProtobuf(StagedEvent entry) {
    if (protobuf == null) {
      protobuf = EventEncoder.of(WireFormat.PROTOBUF);
    }
    writer.writeFramed(protobuf.encode(AgUiJson.tolerant().decode(entry.json(), Event.class)));
  }
}
