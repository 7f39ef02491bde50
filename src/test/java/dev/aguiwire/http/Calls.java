package dev.aguiwire.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Requests made without our client, and what the tests of this package share. */
final class Calls {
  static final RunAgentInput INPUT = RunAgentInput.of("t", "r", List.of(UserMessage.of("m", "Hi")));
  static final String BODY = AgUiJson.tolerant().encode(INPUT);
  static final Agent HELLO = run -> run.text("Hello");
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Calls() {}

  static HttpResponse<String> post(URI url, String body, String... headers) throws Exception {
    return send("POST", url, body, headers);
  }

  static HttpResponse<String> send(String method, URI url, String body, String... headers)
      throws Exception {
    return HTTP.send(request(method, url, body, headers), HttpResponse.BodyHandlers.ofString());
  }

  static HttpRequest request(String method, URI url, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return request.build();
  }

  static String header(HttpResponse<?> response, String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  static TransportException failureOf(Runnable call) {
    TransportException failure = catchThrowableOfType(TransportException.class, call::run);
    assertThat(failure).as("the call's failure").isNotNull();
    return failure;
  }

  static List<Event> readAll(EventStream stream) {
    try (stream) {
      List<Event> events = new ArrayList<>();
      stream.forEach(events::add);
      return events;
    }
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(20, SECONDS)).as("the awaited step happened").isTrue();
  }
}
