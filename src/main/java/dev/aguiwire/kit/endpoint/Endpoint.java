package dev.aguiwire.kit.endpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Check;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.http.internal.live.AnswerCheck;
import dev.aguiwire.http.internal.live.ResponseRules;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.Threads;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Script;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An endpoint under test, and the scripted model behind it if there is one. */
public final class Endpoint {
  /** Keep-alives and heartbeats hold off the idle time-out for ever, so a run has a limit too. */
  private static final int IDLE_TIMEOUTS_PER_RUN = 5;

  private static final Duration URGENT = Duration.ofSeconds(15);

  /** How long a response may stay open after its run, until one has proved never to close. */
  private static final Duration LINGER = Duration.ofSeconds(10);

  private static final Duration KNOWN_LINGER = Duration.ofMillis(250);

  /** The checker reports whatever a client would warn of. */
  private static final TranscriptListener QUIET =
      new TranscriptListener() {
        @Override
        public void onWarning(Finding warning) {}
      };

  private final URI url;
  private final Connector connector;
  private final Duration idleTimeout;
  private final @Nullable ScriptedModel model;
  private final @Nullable String approvalTool;
  private final PlainRun plainRun = new PlainRun();
  private volatile Duration linger;

  /**
   * Describes the endpoint, and makes no call.
   *
   * @param approvalTool the name of a tool that the agent asks about before it runs it
   */
  public Endpoint(
      URI url,
      Connector connector,
      Duration idleTimeout,
      @Nullable ScriptedModel model,
      @Nullable String approvalTool) {
    this.url = Urls.require(url);
    this.connector = connector.withIdleTimeout(idleTimeout);
    this.idleTimeout = idleTimeout;
    // The idle time-out must not come first, or every response would be waited out.
    this.linger = Collections.min(List.of(LINGER, idleTimeout.dividedBy(2)));
    this.model = model;
    this.approvalTool = approvalTool;
  }

  @Nullable ScriptedModel model() {
    return model;
  }

  @Nullable String approvalTool() {
    return approvalTool;
  }

  PlainRun plainRun() {
    return plainRun;
  }

  /**
   * Sends a request, and reads and checks its answer.
   *
   * @param repeatable whether {@code curl} can repeat it, which it cannot if it needs a script
   * @throws CallFailure if no connection can be made
   */
  Answer send(Request request, boolean repeatable) throws IOException {
    RunAgentInput input = admitted(request);
    Checker checker = input == null ? Checker.producer() : Checker.producer().withInput(input);
    Check check = checker.start(Urls.display(url));
    Script script = request.script();
    int earlierPrompts = script == null ? 0 : script.prompts().size();
    Reading reading = read(request, check);

    byte[] sent = reading.tap == null ? new byte[0] : reading.tap.bytes();
    String raw = new String(sent, ISO_8859_1);
    String hidden = withoutModelKeys(raw);
    byte[] body = hidden.getBytes(ISO_8859_1);
    List<JsonObject> events = EventTap.events(body, reading.wire());
    List<Prompt> prompts =
        script == null ? List.of() : script.prompts().stream().skip(earlierPrompts).toList();
    List<Finding> findings = reading.tap == null ? List.of() : check.finish().findings();
    return new Answer(
        request,
        reading.status,
        reading.format,
        reading.trouble == null ? null : withoutModelKeys(reading.trouble),
        reading.timedOut,
        events,
        replay(input, events),
        findings.stream()
            .filter(finding -> !(reading.abandoned && isTruncation(finding)))
            .map(finding -> finding.withMessage(withoutModelKeys(finding.message())))
            .toList(),
        prompts,
        !hidden.equals(raw),
        new Reproduction(
            repeatable ? curl(request) : null, files(request, reading, body, prompts)));
  }

  /** How far the reading of a response got. */
  private static final class Reading {
    int status;
    @Nullable WireFormat format;
    @Nullable EventTap tap;
    @Nullable String trouble;
    boolean timedOut;

    /** The kit stopped reading, so that a missing end is not the endpoint's fault. */
    boolean abandoned;

    WireFormat wire() {
      return requireNonNullElse(format, WireFormat.SSE);
    }
  }

  private Reading read(Request request, Check check) throws IOException {
    Duration limit = idleTimeout.multipliedBy(IDLE_TIMEOUTS_PER_RUN);
    limit = request.urgent() && URGENT.compareTo(limit) < 0 ? URGENT : limit;
    Reading reading = new Reading();
    Call call = connector.post(url, request.body(), request.accept());
    Deadlines deadlines = new Deadlines(call, request, limit, linger);
    try (call;
        deadlines) {
      reading.status = call.send();
      call.requireSuccess();
      reading.format = call.format().orElse(null);
      reading.tap =
          new EventTap(
              reading.wire(),
              event -> {
                deadlines.saw(event);
                return request.keepReading().test(event);
              });
      // Without the header the choice is left open, and the scenario judges it.
      boolean protobuf =
          request.accept() == null
              || WireFormat.negotiate(request.accept()).equals(WireFormat.PROTOBUF);
      new AnswerCheck(protobuf, Limits.defaults(), idleTimeout).check(call, check, reading.tap);
    } catch (CallFailure failure) {
      if (failure.kind() == Kind.UNREACHABLE || Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      boolean late = failure.kind() == Kind.CANCELLED;
      if (late && deadlines.runHasEnded()) {
        check.add(ResponseRules.heldOpen());
        linger = KNOWN_LINGER;
        return reading;
      }
      reading.timedOut = late || failure.kind() == Kind.IDLE_TIMEOUT;
      reading.abandoned = reading.timedOut;
      reading.trouble = late ? "no end within " + Durations.describe(limit) : failure.description();
    } catch (EventTap.Enough | LimitExceededException enough) {
      reading.abandoned = true;
      reading.trouble = enough.getMessage();
    }
    return reading;
  }

  private static boolean isTruncation(Finding finding) {
    return finding.rule().equals(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
  }

  private static @Nullable RunAgentInput admitted(Request request) {
    try {
      return request.cutShort() ? null : Pipeline.standard().admit(request.json(), stripped -> {});
    } catch (AgUiException malformedOnPurpose) {
      return null;
    }
  }

  private static Transcript replay(@Nullable RunAgentInput input, List<JsonObject> events) {
    Transcript start = input == null ? Transcript.empty() : Transcript.of(input);
    PipelineSession session = Pipeline.standard().open(start, QUIET);
    try {
      events.forEach(session::accept);
      return session.finish();
    } catch (LimitExceededException reportedByTheChecker) {
      return session.abandon();
    }
  }

  private String withoutModelKeys(String text) {
    String hidden = text;
    for (String key : model == null ? List.<String>of() : model.keys()) {
      hidden = hidden.replace(key, "*".repeat(key.length()));
    }
    return hidden;
  }

  private static Map<String, byte[]> files(
      Request request, Reading reading, byte[] body, List<Prompt> prompts) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    if (body.length > 0) {
      files.put(reading.wire().equals(WireFormat.SSE) ? ".sse" : ".pb", body);
    }
    files.put(".input.json", request.body());
    if (!prompts.isEmpty()) {
      JsonArray bodies = JsonArray.of(prompts.stream().map(Prompt::body).toList());
      files.put(Reproduction.PROMPTS, (PrettyJson.text(bodies) + "\n").getBytes(UTF_8));
    }
    return files;
  }

  /** A page that was fetched. The body is null unless it came with status 200, as JSON. */
  record Page(@Nullable String body, String got, Reproduction reproduction) {}

  /** Fetches a path below the endpoint's. */
  Page get(String name) throws IOException {
    String target = Urls.display(url).replaceFirst("/$", "") + "/" + name;
    URI withQuery =
        URI.create(url.getRawQuery() == null ? target : target + "?" + url.getRawQuery());
    Reproduction curl = new Reproduction(curl(target, "application/json"), Map.of());
    Call call = connector.get(withQuery, "application/json");
    Future<?> deadline = Threads.schedule(URGENT.toNanos(), call::close);
    try (call) {
      int status = call.send();
      String type = call.contentType().orElse("no content type");
      if (status != 200 || !type.toLowerCase(Locale.ROOT).contains("json")) {
        return new Page(null, status == 200 ? type : "status " + status, curl);
      }
      byte[] body = call.secrets().hide(call).readNBytes(EventTap.MAX_BYTES);
      return new Page(withoutModelKeys(new String(body, UTF_8)), type, curl);
    } catch (CallFailure failure) {
      return new Page(null, "no answer", curl);
    } finally {
      deadline.cancel(false);
    }
  }

  /** The run gets another id, since an endpoint that stores its runs refuses a repeated one. */
  private String curl(Request request) {
    boolean hasId = !Json.text(request.json(), "/runId").isEmpty();
    Request again = hasId ? request.with("runId", Request.newId()) : request;
    return curl(Urls.display(url), request.accept())
        + " -H 'Content-Type: application/json' --data-binary "
        + quoted(new String(again.body(), UTF_8));
  }

  /** The user's headers and the URL's query may be credentials, so they are shell variables. */
  private String curl(String target, @Nullable String accept) {
    StringBuilder line = new StringBuilder("curl -iN " + quoted(target));
    line.append(url.getRawQuery() == null ? "" : "\"?$QUERY\"");
    for (String name : connector.headerNames()) {
      String variable = "HEADER_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
      line.append(" -H " + quoted(name + ": ") + "\"$" + variable + "\"");
    }
    return line + " -H " + quoted(accept == null ? "Accept:" : "Accept: " + accept);
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
