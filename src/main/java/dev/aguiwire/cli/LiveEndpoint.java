package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.UserMessage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint named on the command line, and the request to send it. */
final class LiveEndpoint {
  private final URI url;
  private final Connector connector;
  private final Duration idleTimeout;
  private final boolean protobuf;
  private final Limits limits;
  private final RunAgentInput input;

  LiveEndpoint(String url, @Nullable Path inputFile, EndpointOptions options, Limits limits)
      throws IOException {
    if (inputFile != null && options.message != null) {
      throw new CommandException("give --input or --message, not both");
    }
    this.idleTimeout = seconds(options.idleTimeout);
    try {
      this.url = Urls.parse(url);
      this.connector =
          withHeaders(Connector.standard(), options.headers)
              .withConnectTimeout(seconds(options.connectTimeout))
              .withIdleTimeout(idleTimeout);
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
    this.protobuf = options.protobuf;
    this.limits = limits;
    this.input =
        inputFile == null
            ? greeting(requireNonNullElse(options.message, "Hello"))
            : read(inputFile, limits);
  }

  private static Duration seconds(double seconds) {
    return Duration.ofMillis((long) Math.ceil(Math.min(seconds, Integer.MAX_VALUE) * 1000));
  }

  private static Connector withHeaders(Connector start, List<String> arguments) throws IOException {
    Connector connector = start;
    for (String argument : arguments) {
      for (String line : argument.startsWith("@") ? lines(argument) : List.of(argument)) {
        String[] parts = line.split(":", 2);
        if (parts.length < 2) {
          throw new CommandException("expected a header as 'Name: value', but it has no colon");
        }
        connector = connector.withHeader(parts[0].strip(), parts[1]);
      }
    }
    return connector;
  }

  private static List<String> lines(String argument) throws IOException {
    String text = new String(Files.readAllBytes(Path.of(argument.substring(1))), UTF_8);
    return text.replace("\uFEFF", "").lines().filter(line -> !line.isBlank()).toList();
  }

  /** With every list and object spelt out, as producers before 1.0 require. */
  private static RunAgentInput greeting(String text) {
    Message message = UserMessage.of(MessageId.random(), MessageContent.of(text));
    return RunAgentInput.of(ThreadId.random(), RunId.random(), List.of(message))
        .withProtocolVersion(ProtocolVersion.V1_0.value())
        .withState(JsonObject.EMPTY)
        .withTools(List.of())
        .withContext(List.of())
        .withForwardedProps(JsonObject.EMPTY);
  }

  private static RunAgentInput read(Path file, Limits limits) throws IOException {
    if (Files.isDirectory(file)) {
      throw new CommandException(file + ": is a folder, not a request");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(limits.maxRequestBytes());
      if (in.read() >= 0) {
        throw limits.exceeded(Limit.REQUEST_BYTES);
      }
      return AgUiJson.tolerant().withLimits(limits).decode(bytes, RunAgentInput.class);
    } catch (DecodingException e) {
      throw new CommandException(file + ": not a RunAgentInput: " + e.getMessage());
    }
  }

  String name() {
    return Urls.display(url);
  }

  RunAgentInput input() {
    return input;
  }

  /** Returns the request with the call's credentials blanked out, as they are in its answer. */
  RunAgentInput inputWithoutSecrets(Call call) {
    AgUiJson json = AgUiJson.tolerant().withLimits(limits);
    return json.decode(call.secrets().hide(json.encode(input)), RunAgentInput.class);
  }

  boolean asksForProtobuf() {
    return protobuf;
  }

  byte[] requestBody() {
    return AgUiJson.tolerant().encodeToBytes(input);
  }

  Call post(byte[] body) {
    String sse = WireFormat.SSE.mediaType();
    return connector.post(url, body, protobuf ? WireFormat.PROTOBUF.mediaType() + ", " + sse : sse);
  }

  LiveBody body(Call call, WireFormat format) {
    return new LiveBody(call, format, limits, idleTimeout);
  }

  Recording fetch() throws IOException {
    Call call = post(requestBody());
    InputStream body = call.secrets().hide(body(call, call.open()));
    return Recording.ofStream(name(), body).withLimits(limits).withInput(inputWithoutSecrets(call));
  }
}
