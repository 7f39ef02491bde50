package dev.aguiwire.host;

import static dev.aguiwire.conformance.Conformance.assertConforms;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.http.RawServer;
import dev.aguiwire.id.RunId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two host processes on one PostgreSQL. */
@Timeout(180)
class ReplicasIT {
  private static final JsonObject COUNTED = JsonObject.EMPTY.with("counted", Replica.COUNT);

  /**
   * The start of the run and of its message, then a delta and a change of state for each number.
   */
  private static final int EVENTS_OF_COUNTING = 2 + 2 * Replica.COUNT;

  private static List<Event> rest(EventStream stream) {
    List<Event> events = new ArrayList<>();
    stream.forEach(events::add);
    return events;
  }

  @Test
  void aClientCutOffFromTheFirstRejoinsOnTheSecond() throws Exception {
    try (var database = new Postgres();
        var first = new Replica(database.url());
        var second = new Replica(database.url())) {
      URI behindTheCut = first.uri();
      Transcript rejoined;
      try (var cut =
          new RawServer(
              peer -> {
                if (peer.method().equals("POST")) {
                  peer.relay(behindTheCut, 5_000);
                }
              })) {
        rejoined = AgentClient.of(cut.uri()).withRejoin(second.uri()).run(request("r1"));
      }

      Transcript uncut =
          Pipeline.standard().replay(rest(AgentClient.of(first.uri()).follow(THREAD, RUN, 0)));
      assertThat(rejoined.outcome()).isEqualTo(RunOutcome.SUCCESS);
      assertThat(rejoined.messages()).isEqualTo(uncut.messages());
      assertThat(rejoined.state()).isEqualTo(uncut.state()).isEqualTo(COUNTED);
      assertThat(((AssistantMessage) rejoined.messages().get(0)).content())
          .isEqualTo(
              IntStream.rangeClosed(1, Replica.COUNT).mapToObj(i -> i + " ").collect(joining()));
    }
  }

  @Test
  void whenTheFirstIsKilledFollowersGetEveryStoredEventAndThenTheError() throws Exception {
    try (var database = new Postgres();
        var first = new Replica(database.url());
        var second = new Replica(database.url());
        EventStream caller =
            AgentClient.of(first.uri())
                .withRejoin(second.uri())
                .open(request(Replica.NEVER_ENDS))) {
      AgentClient other = AgentClient.of(second.uri());
      EventStream follower = other.follow(THREAD, RunId.of(Replica.NEVER_ENDS), 0);
      List<Event> called = new ArrayList<>();
      while (called.size() < EVENTS_OF_COUNTING) {
        called.add(caller.read());
      }

      first.close();
      called.addAll(rest(caller));

      assertThat(called).hasSize(EVENTS_OF_COUNTING + 1);
      assertThat(last(called)).isEqualTo(StoredJson.RUN_LOST);
      assertThat(database.count("agui_event")).isEqualTo(called.size());
      assertThat(rest(follower)).isEqualTo(called);
      assertThat(rest(other.follow(THREAD, RunId.of(Replica.NEVER_ENDS), 0))).isEqualTo(called);
      assertConforms(called);
      assertThat(other.run(request("next")).outcome()).isEqualTo(RunOutcome.SUCCESS);
    }
  }
}
