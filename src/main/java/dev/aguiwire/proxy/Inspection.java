package dev.aguiwire.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.check.FrontEndCheck;
import dev.aguiwire.conformance.internal.recording.RecordingFolder;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.http.internal.client.BlockInputStream;
import dev.aguiwire.http.internal.client.Decompression;
import dev.aguiwire.http.internal.client.Secrets;
import dev.aguiwire.http.internal.live.ResponseRules;
import dev.aguiwire.proxy.Traffic.Ending;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.LongUnaryOperator;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Checks and saves one exchange. All that it sees has had its credentials blanked out. */
final class Inspection implements Runnable {
  private final Inspector inspector;
  private final Traffic traffic;
  private final URI agent;
  private final EarlierTurns.Turn turn;
  private String name = "a request";
  private @Nullable Path file;

  /**
   * What the thread's next request follows on: this exchange, or if no run starts the one before.
   */
  private @Nullable SavedExchange latest;

  Inspection(Inspector inspector, Traffic traffic, URI agent) {
    this.inspector = inspector;
    this.traffic = traffic;
    this.agent = agent;
    this.turn = new EarlierTurns.Turn(traffic.ending);
  }

  @Override
  public void run() {
    try {
      if (traffic.request.method().equals("POST")) {
        inspect();
      } else {
        traffic.stopReading();
        traffic.response.join().ifPresent(this::noteOtherMethod);
      }
    } catch (CompletionException unread) {
      inspector.note(
          "a request is not checked or saved: "
              + requireNonNullElse(unread.getCause(), unread).getMessage());
    } catch (IOException | RuntimeException e) {
      inspector.note(name + ": not checked to the end: " + e.getMessage());
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } finally {
      traffic.stopReading();
      turn.end(latest);
    }
  }

  private void noteOtherMethod(Head response) {
    String method = traffic.request.method();
    if (!method.equals("OPTIONS")) {
      if (inspector.folder != null) {
        inspector.note("a " + method + " got status " + response.status() + ", and is not saved");
      }
    } else if (!traffic.request.get("Origin").isEmpty()
        && response.get("Access-Control-Allow-Origin").isEmpty()) {
      String page = traffic.request.get("Origin");
      inspector.note("a preflight did not pass; to let the page in, give --allow-origin " + page);
    }
  }

  private void inspect() throws IOException, InterruptedException {
    Secrets secrets = secrets();
    byte[] body = secrets.hide(new ByteArrayInputStream(traffic.requestBody.join())).readAllBytes();
    SavedRequest request = runIn(body);
    if (request == null && isOtherCall()) {
      inspector.note("a POST that starts no run was answered with JSON, and is not saved");
      return;
    }
    save(body);
    if (request == null) {
      request = SavedRequest.of(name, body, 1);
    } else {
      request =
          request.onlyConnects(new String(body, UTF_8))
              ? null
              : new SavedRequest(name, request.frame());
    }
    if (request != null) {
      checkRequest(request);
    }
    Head response = traffic.response.join().orElse(null);
    if (response != null && response.status() / 100 == 2) {
      latest = null;
      readAnswer(request, response, secrets.hide(plainBody(response)));
    } else if (inspector.folder != null) {
      inspector.note(name + ": no run was started: " + whyNoRun(response));
    }
  }

  private Secrets secrets() {
    return Secrets.of(
        agent,
        traffic.request.fields().stream()
            .map(field -> Map.entry(field.name(), field.value()))
            .toList());
  }

  private @Nullable SavedRequest runIn(byte[] body) throws IOException {
    try {
      return SavedRequest.ofBody(name, body, 1, inspector.limits, true);
    } catch (AgUiException reportedByTheChecker) {
      return null;
    }
  }

  /** Such as CopilotKit's "info", which goes to the same URL as its runs. */
  private boolean isOtherCall() {
    return traffic
        .response
        .join()
        .filter(head -> head.status() / 100 == 2)
        .filter(head -> head.get("Content-Type").startsWith("application/json"))
        .isPresent();
  }

  private void save(byte[] request) {
    name = "request " + inspector.nextNumber();
    try {
      if (inspector.folder != null) {
        file = inspector.folder.save(request);
        name = RecordingFolder.requestFile(file).toString();
      }
    } catch (IOException e) {
      inspector.note("cannot save " + name + ": " + e);
    }
  }

  private void checkRequest(SavedRequest request) throws InterruptedException {
    if (inspector.turns != null) {
      latest = inspector.turns.follow(EarlierTurns.threadOf(request, inspector.limits), turn);
    }
    LiveReport report = new LiveReport(name, true, inspector);
    try {
      new FrontEndCheck(inspector.version, inspector.limits)
          .judge(exchange(request, new byte[0], latest), report.log);
    } catch (LimitExceededException e) {
      report.stop(e);
    }
    report.end(0);
  }

  private static SavedExchange exchange(
      @Nullable SavedRequest request, byte[] answer, @Nullable SavedExchange before) {
    return new SavedExchange(
        request, answer, LongUnaryOperator.identity(), null, null, 200, true, before);
  }

  private String whyNoRun(@Nullable Head response) {
    if (response == null) {
      return traffic.ending.join().reason;
    }
    String status = "the agent answered with status " + response.status();
    return response.status() / 100 == 3
        ? status + "; the proxy follows no redirect, so give it the URL that this one leads to"
        : status;
  }

  private InputStream plainBody(Head response) throws ZipException {
    String coding = String.join(", ", response.items("Content-Encoding"));
    if (Decompression.CODINGS.contains(coding)) {
      return new Decompression(coding, traffic::read);
    } else if (!coding.isEmpty() && !coding.equals("identity")) {
      throw new ZipException("the answer has the Content-Encoding " + coding + ", unasked");
    }
    return new BlockInputStream() {
      @Override
      public int read(byte[] buffer, int offset, int length) {
        return traffic.read(buffer, offset, length);
      }
    };
  }

  private void readAnswer(@Nullable SavedRequest request, Head response, InputStream body)
      throws IOException {
    Copy copy = new Copy(body, inspector.limits.maxRequestBytes());
    if (inspector.folder == null) {
      copy.transferTo(OutputStream.nullOutputStream());
    } else {
      checkAndSave(request, response, new BufferedInputStream(copy));
    }
    if (traffic.ending.join() == Ending.WHOLE && copy.kept != null) {
      latest = exchange(request, copy.kept.toByteArray(), null);
    }
  }

  private void checkAndSave(@Nullable SavedRequest request, Head response, InputStream body)
      throws IOException {
    String type = response.get("Content-Type");
    Optional<WireFormat> named = ResponseRules.format(type);
    WireFormat format = named.orElse(WireFormat.SSE);
    Path path = file == null ? null : ExchangeFolder.nameFor(format, file);
    LiveReport report =
        new LiveReport(path == null ? "the answer to " + name : path.toString(), false, inspector);
    boolean asked = WireFormat.negotiate(traffic.request.get("Accept")).equals(WireFormat.PROTOBUF);
    ResponseRules.judgeHead(response.status(), type, asked, report::add);
    PassingStream check = new PassingStream(request, format, report, inspector);
    // Under a wrong content type, a page of HTML is one fault rather than one on each line.
    boolean isStream = named.isPresent() || ResponseRules.startsLikeSse(body);
    SavedStream saved = path == null ? null : new SavedStream(path, inspector::note);
    String whyPartial = "the answer cannot be read";
    try {
      byte[] block = new byte[16 * 1024];
      for (int count; (count = body.read(block)) >= 0; ) {
        if (saved != null) {
          saved.write(block, count);
        }
        if (isStream) {
          check.feed(block, count);
        }
      }
      // A compressed body may end before its response does.
      traffic.stopReading();
      Ending ending = traffic.ending.join();
      whyPartial = ending == Ending.WHOLE || check.runHasEnded() ? null : ending.reason;
    } finally {
      if (saved != null) {
        saved.end(whyPartial);
      }
    }
    check.end(traffic.ending.join());
    report.end(check.events());
  }

  /** Keeps what is read, unless that is more than the next request could bring back. */
  private static final class Copy extends BlockInputStream {
    private final InputStream source;
    private final int limit;
    private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream();

    Copy(InputStream source, int limit) {
      this.source = source;
      this.limit = limit;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = source.read(buffer, offset, length);
      if (kept != null && count > limit - kept.size()) {
        kept = null;
      } else if (kept != null && count > 0) {
        kept.write(buffer, offset, count);
      }
      return count;
    }
  }
}
