package dev.aguiwire.http.internal.live;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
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
import java.time.Duration;
import java.util.List;

/** An endpoint, and the request to send it. */
public final class LiveEndpoint {
  private final URI url;
  private final Connector connector;
  private final Duration idleTimeout;
  private final boolean protobuf;
  private final Limits limits;
  private final RunAgentInput input;

  /**
   * Describes the call, and makes none.
   *
   * @param protobuf whether to ask for protobuf
   */
  public LiveEndpoint(
      URI url,
      Connector connector,
      Duration idleTimeout,
      boolean protobuf,
      Limits limits,
      RunAgentInput input) {
    this.url = url;
    this.connector = connector.withIdleTimeout(idleTimeout);
    this.idleTimeout = idleTimeout;
    this.protobuf = protobuf;
    this.limits = limits;
    this.input = input;
  }

  /** Returns a first turn, with every list and object spelt out as producers before 1.0 need. */
  public static RunAgentInput greeting(String text) {
    Message message = UserMessage.of(MessageId.random(), MessageContent.of(text));
    return RunAgentInput.of(ThreadId.random(), RunId.random(), List.of(message))
        .withProtocolVersion(ProtocolVersion.V1_0.value())
        .withState(JsonObject.EMPTY)
        .withTools(List.of())
        .withContext(List.of())
        .withForwardedProps(JsonObject.EMPTY);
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

  AnswerCheck answerCheck() {
    return new AnswerCheck(protobuf, limits, idleTimeout);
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

  /**
   * Runs the endpoint once and checks its answer, by the transport's rules too.
   *
   * @param probe whether to send malformed requests as well, which it must refuse
   */
  public Report check(Checker checker, boolean probe) throws IOException {
    return new EndpointCheck(this, checker).run(probe);
  }

  /** Runs the endpoint once. A stream that is cut reads as a recording that stops there. */
  public Recording fetch() throws IOException {
    Call call = post(requestBody());
    InputStream body = call.secrets().hide(body(call, call.open()));
    return RecordingSource.ofStream(name(), body)
        .asSent()
        .toRecording()
        .withLimits(limits)
        .withInput(inputWithoutSecrets(call));
  }
}
