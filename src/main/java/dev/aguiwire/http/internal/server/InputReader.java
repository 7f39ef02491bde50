package dev.aguiwire.http.internal.server;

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
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the body of a request into a run's input, or refuses it. */
final class InputReader {
  private static final Pattern JSON_TYPE =
      Pattern.compile("\\s*application/([\\w.-]+\\+)?json\\s*(;.*)?", Pattern.CASE_INSENSITIVE);

  private final Limits limits;
  private final Pipeline pipeline;
  private final boolean threadIsOptional;

  InputReader(Pipeline pipeline, Limits limits, boolean threadIsOptional) {
    this.limits = limits;
    this.pipeline = pipeline.withLimits(limits);
    this.threadIsOptional = threadIsOptional;
  }

  RunAgentInput read(Exchange exchange) throws IOException {
    requireJson(exchange);
    try {
      JsonValue body =
          DocumentReader.read(TextEncoding.decode(bytes(exchange)), limits, false, null);
      if (threadIsOptional && body instanceof JsonObject object && !object.has("threadId")) {
        body = object.with("threadId", "");
      }
      return admit(body);
    } catch (LimitExceededException e) {
      throw new Refusal(413, String.valueOf(e.getMessage()));
    } catch (DecodingException e) {
      throw Refusal.at(e.pointer(), e.detail());
    }
  }

  private static void requireJson(Exchange exchange) {
    String type = exchange.header("Content-Type");
    if (type != null && !JSON_TYPE.matcher(type).matches()) {
      throw new Refusal(415, "expected Content-Type: application/json but was " + Text.quote(type));
    }
    String encoding = exchange.header("Content-Encoding");
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new Refusal(415, "expected no Content-Encoding but was " + Text.quote(encoding));
    }
  }

  private byte[] bytes(Exchange exchange) throws IOException {
    int max = limits.maxRequestBytes();
    String declared = exchange.header("Content-Length");
    if (declared != null && declared.matches("\\d{1,18}") && Long.parseLong(declared) > max) {
      throw limits.exceeded(Limit.REQUEST_BYTES);
    }
    InputStream in = exchange.body();
    byte[] bytes = in.readNBytes(max);
    if (in.read() >= 0) {
      throw limits.exceeded(Limit.REQUEST_BYTES);
    }
    return bytes;
  }

  /** Logs one line for a request, however much of it was stripped. */
  private RunAgentInput admit(JsonValue body) {
    AtomicReference<@Nullable Finding> first = new AtomicReference<>();
    RunAgentInput input = pipeline.admit(body, warning -> first.compareAndSet(null, warning));
    Finding warning = first.get();
    if (warning != null) {
      Responder.log().log(Level.WARNING, () -> "A request was accepted with a warning: " + warning);
    }
    return input;
  }
}
