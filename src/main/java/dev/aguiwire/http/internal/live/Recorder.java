package dev.aguiwire.http.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.conformance.internal.recording.RecordingFolder;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.internal.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Saves a live endpoint's answer byte for byte. */
public final class Recorder {
  private final LiveEndpoint endpoint;
  private final Consumer<String> notes;

  /** Makes a recorder that tells {@code notes} what the user should know. */
  public Recorder(LiveEndpoint endpoint, Consumer<String> notes) {
    this.endpoint = endpoint;
    this.notes = notes;
  }

  /** Runs the endpoint once, and writes its answer as it comes. */
  public void writeTo(OutputStream out) throws IOException {
    try (Call call = endpoint.post(endpoint.requestBody())) {
      copy(call, out);
    }
  }

  /**
   * Runs the endpoint once, and saves its answer.
   *
   * @param withRequest whether to save the request beside it
   * @param requestSource the file that the request came from, which is never overwritten
   */
  public void save(Path output, boolean withRequest, @Nullable Path requestSource)
      throws IOException {
    try (Call call = endpoint.post(endpoint.requestBody())) {
      saveStream(call, output);
      Path beside = RecordingFolder.requestFile(output);
      boolean isSource =
          requestSource != null && Files.exists(beside) && Files.isSameFile(requestSource, beside);
      if (withRequest && !isSource && Files.isRegularFile(output, LinkOption.NOFOLLOW_LINKS)) {
        String json = AgUiJson.tolerant().encode(endpoint.inputWithoutSecrets(call));
        AtomicFile.write(beside, out -> out.write((json + "\n").getBytes(UTF_8)));
      }
    }
  }

  /** Sends the request only once the file has proved writable, since a run may be costly. */
  private void saveStream(Call call, Path output) throws IOException {
    Path spare = Files.createTempFile("agui-", ".partial");
    spare.toFile().deleteOnExit();
    try {
      try (OutputStream second = Files.newOutputStream(spare)) {
        AtomicFile.write(output, out -> copy(call, out, second));
      }
    } catch (CallFailure | LimitExceededException failure) {
      if (Files.size(spare) > 0) {
        Path partial = Path.of(output + ".partial");
        AtomicFile.write(partial, out -> Files.copy(spare, out));
        notes.accept("saved what had arrived as " + partial);
      }
      throw failure;
    } finally {
      Files.deleteIfExists(spare);
    }
  }

  private void copy(Call call, OutputStream... targets) throws IOException {
    LiveBody body = endpoint.body(call, call.open());
    InputStream in = call.secrets().hide(body);
    byte[] buffer = new byte[16 * 1024];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      for (OutputStream target : targets) {
        target.write(buffer, 0, count);
        target.flush();
      }
    }
    CallFailure cut = body.cut();
    if (cut != null && !body.runHasEnded()) {
      throw cut;
    }
    if (cut != null || body.wasHeldOpen()) {
      notes.accept("the endpoint did not end its response properly after the run");
    }
  }
}
