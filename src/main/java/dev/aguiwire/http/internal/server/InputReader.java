package dev.aguiwire.http.internal.server;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.DocumentReader;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.TextEncoding;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import java.io.ByteArrayOutputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the body of a request into a run's input, or refuses it. */
final class InputReader {
  private static final Pattern JSON_TYPE =
      Pattern.compile("\\s*application/([\\w.-]+\\+)?json\\s*(;.*)?", Pattern.CASE_INSENSITIVE);

  private final Limits limits;
  private final Pipeline pipeline;
  private final MemoryBudget memory;
  private final boolean threadIsOptional;

  InputReader(EndpointSettings settings, boolean threadIsOptional) {
    this.limits = settings.limits;
    int faults = Math.min(limits.maxFindings(), Refusal.MAX_ERRORS);
    // An agent that writes a version must get back what it wrote.
    ProtocolVersion version =
        Collections.max(
            List.of(settings.pipeline.protocolVersion(), settings.runs.version(settings)));
    this.pipeline =
        settings.pipeline.withProtocolVersion(version).withLimits(limits.withMaxFindings(faults));
    this.memory = settings.memory;
    this.threadIsOptional = threadIsOptional;
  }

  /** Reads the input, whose memory counts against the budget until the exchange is over. */
  void read(Exchange exchange, Consumer<RunAgentInput> then) {
    requireJson(exchange.request());
    long declared = exchange.request().contentLength();
    requireWithinLimit(declared);
    memory.requireFits(declared * ParsedSize.LEAST_PER_BYTE);
    Body body = new Body();
    exchange.onEnd(body::release);
    exchange.readBody(body::add, () -> then.accept(body.toInput()));
  }

  private static void requireJson(RequestHead request) {
    String type = request.header("Content-Type");
    if (type != null && !JSON_TYPE.matcher(type).matches()) {
      throw new Refusal(415, "expected Content-Type: application/json but was " + Text.quote(type));
    }
    String encoding = request.header("Content-Encoding");
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new Refusal(415, "expected no Content-Encoding but was " + Text.quote(encoding));
    }
  }

  private void requireWithinLimit(long bytes) {
    if (bytes > limits.maxRequestBytes()) {
      throw tooLarge(limits.exceeded(Limit.REQUEST_BYTES));
    }
  }

  private static Refusal tooLarge(LimitExceededException exceeded) {
    return new Refusal(413, String.valueOf(exceeded.getMessage()));
  }

  /** Logs one line for a request, however much of it was stripped. */
  private RunAgentInput admit(JsonValue json) {
    JsonValue body =
        threadIsOptional && json instanceof JsonObject object && !object.has("threadId")
            ? object.with("threadId", "")
            : json;
    AtomicReference<@Nullable Finding> first = new AtomicReference<>();
    RunAgentInput input = pipeline.admit(body, warning -> first.compareAndSet(null, warning));
    Finding warning = first.get();
    if (warning != null) {
      Responder.log().log(Level.WARNING, () -> "A request was accepted with a warning: " + warning);
    }
    return input;
  }

  /** A body pays for its bytes as they come, so that merely declaring a length takes no room. */
  private final class Body {
    private final MemoryBudget.Share share = memory.new Share();
    private final ParsedSize size = new ParsedSize();
    private ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);

    void add(ByteBuffer buffer) {
      byte[] piece = new byte[buffer.remaining()];
      buffer.get(piece);
      size.add(piece);
      requireWithinLimit(size.bytes());
      share.resize(size.peak());
      bytes.writeBytes(piece);
    }

    RunAgentInput toInput() {
      if (size.bytes() == 0) {
        throw Refusal.at("", "expected a RunAgentInput as JSON but the request has no body");
      }
      try {
        RunAgentInput input = admit(DocumentReader.read(takeText(), limits, false, null));
        share.resize(size.retained());
        return input;
      } catch (LimitExceededException e) {
        throw tooLarge(e);
      } catch (DecodingException e) {
        throw Refusal.at(e.pointer(), e.detail());
      }
    }

    private String takeText() {
      byte[] whole = bytes.toByteArray();
      bytes = new ByteArrayOutputStream(0);
      return TextEncoding.decode(whole);
    }

    void release() {
      share.resize(0);
      bytes = new ByteArrayOutputStream(0);
    }
  }
}
