package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Observations;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.client.Harness.NoAnswer;
import dev.aguiwire.kit.client.ScriptedServer.ReceivedRequest;
import dev.aguiwire.kit.client.ScriptedServer.ServedTurn;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client behind its harness, and the server that it is sent to. */
public final class ClientUnderTest implements AutoCloseable {
  /** What follows a turn's URL in the handle of a file, so that fetching it is noticed. */
  static final String FILE = "/file";

  private static final int TIMEOUTS_BEFORE_GIVING_UP = 3;

  private final List<String> command;
  private final Duration timeout;
  private final ScriptedServer server = new ScriptedServer();
  private @Nullable Harness harness;
  private boolean everAnswered;
  private int timeouts;

  /** Starts the server. The harness starts with the first turn, and again after each failure. */
  public ClientUnderTest(List<String> command, Duration timeout) throws IOException {
    this.command = List.copyOf(command);
    this.timeout = timeout;
  }

  void play(ClientScript script, Observations seen) throws IOException {
    HarnessAnswer previous = null;
    for (Turn turn : script.turns()) {
      previous = play(script, turn, previous, seen);
      if (previous == null) {
        return;
      }
    }
  }

  /** Returns the harness's answer, or null if it gave none. */
  private @Nullable HarnessAnswer play(
      ClientScript script, Turn turn, @Nullable HarnessAnswer previous, Observations seen)
      throws IOException {
    ServedTurn exchange = server.expect(script.id(), turn);
    String url = server.origin() + exchange.path();
    JsonObject input =
        (JsonObject) JsonValue.parse(input(turn, previous).toString().replace("$FILE", url + FILE));
    String line = JsonObject.EMPTY.with("url", url).with("input", input).toString();
    Harness running = harness == null ? new Harness(command) : harness;
    harness = running;
    HarnessAnswer answer;
    try {
      answer = HarnessAnswer.parse(running.ask(line, timeout, () -> !exchange.runs().isEmpty()));
      everAnswered = true;
    } catch (NoAnswer failure) {
      running.kill();
      harness = null;
      report(failure, running.output(), seen, saved(exchange, input));
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for the harness");
    }
    Reproduction saved = saved(exchange, input);
    new RequestJudge(script, input, seen, saved).judge(exchange);
    if (exchange.runs().isEmpty()) {
      return null;
    }
    if (!response(exchange).applies()) {
      throw new Skip("the client does not ask for protobuf");
    }
    new AnswerJudge(script, input, seen, saved).judge(turn, answer);
    return answer;
  }

  private void report(NoAnswer failure, String output, Observations seen, Reproduction saved)
      throws IOException {
    String message = String.valueOf(failure.getMessage());
    String printed = output.isEmpty() ? "" : "; it printed: " + output;
    if (failure.timedOut && !everAnswered && ++timeouts == TIMEOUTS_BEFORE_GIVING_UP) {
      throw new IOException(
          message + ", and has never answered; does it flush a line of JSON for each?" + printed);
    }
    String expected = "one line of JSON with ok, messages and state";
    seen.add(Rule.of("harness-answers"), message, expected, "no such line" + printed, saved);
  }

  /** A later turn goes on from what the client ended with, as its application would. */
  private static JsonObject input(Turn turn, @Nullable HarnessAnswer previous) {
    JsonArray messages = JsonArray.EMPTY;
    JsonValue state = JsonObject.EMPTY;
    if (previous != null) {
      AnswerJudge.require(previous.messages() != null, "messages");
      messages = previous.messages() == null ? messages : previous.messages();
      state = previous.state() == null ? state : previous.state();
    }
    JsonObject question =
        JsonObject.EMPTY
            .with("id", previous == null ? "u" : "u-" + turn.runId)
            .with("role", "user")
            .with("content", "Hello");
    JsonObject input =
        JsonObject.EMPTY
            .with("threadId", ClientScript.THREAD)
            .with("runId", turn.runId)
            .with("protocolVersion", "1.0")
            .with("messages", messages.append(question))
            .with("state", state)
            .with("tools", JsonArray.EMPTY)
            .with("context", JsonArray.EMPTY)
            .with("forwardedProps", JsonObject.EMPTY);
    return ClientScript.overlay(input, turn.input);
  }

  private static ScriptedResponse response(ServedTurn exchange) {
    List<ReceivedRequest> runs = exchange.runs();
    String accept = runs.isEmpty() ? "text/event-stream" : runs.get(0).header("Accept");
    return new ScriptedResponse(exchange.turn(), accept);
  }

  private static Reproduction saved(ServedTurn exchange, JsonObject input) {
    ScriptedResponse response = response(exchange);
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(response.fileSuffix(), response.bytes());
    files.put(".input.json", input.toString().getBytes(UTF_8));
    exchange.runs().stream().findFirst().ifPresent(sent -> files.put(".sent.json", sent.body));
    return new Reproduction(null, files);
  }

  @Override
  public void close() {
    if (harness != null) {
      harness.close();
    }
    server.close();
  }
}
