package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Hosting.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.RunId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConnectTest {
  private static final RunId RELOAD = RunId.of("reload");

  /** Returns what a client that had nothing makes of the events, which have to conform. */
  private static Transcript reloaded(List<LoggedEvent> logged) {
    List<Event> events = events(logged);
    assertThat(Checker.producer().check(events).findings()).isEmpty();
    return Pipeline.standard().replay(events);
  }

  @Test
  void anIdleThreadComesAsSnapshotsWithInterruptsThatCanBeAnswered() throws Exception {
    var payments = new Payments();
    ChildAgent payer = ChildAgent.local("payer", payments.withToolbox());
    AgentHost host =
        AgentHost.of(
            run -> {
              run.activity("plan", JsonObject.EMPTY);
              run.reasoning("Hm.");
              run.updateState(state -> state.with("step", 1));
              payer.runOrThrow(run, "Pay");
            });
    rest(host.start(OWNER, request("r1", UserMessage.of("u1", "Pay"))));
    Transcript held = host.transcript(OWNER, THREAD).orElseThrow();

    Transcript page = reloaded(rest(host.connect(OWNER, THREAD, RELOAD)));

    assertThat(page.messages()).isEqualTo(held.messages());
    assertThat(page.state()).isEqualTo(held.state());
    assertThat(page.openInterrupts())
        .map(Interrupt::message)
        .singleElement()
        .asString()
        .startsWith("Pay");
    assertThat(host.transcript(OWNER, THREAD)).contains(held);
    rest(host.start(OWNER, Payments.answering(page, Payments.YES)));
    assertThat(payments.made).hasSize(1);
    assertThat(reloaded(rest(host.connect(OWNER, THREAD, RELOAD))).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aRunUnderWayComesAfterSnapshotsOfWhatItBeganFrom() throws Exception {
    var goOn = new CountDownLatch(1);
    AgentHost host =
        AgentHost.of(
            run -> {
              run.text("So ");
              if (run.history().size() > 1) {
                goOn.await();
              }
              run.text("far");
            });
    rest(
        host.start(
            OWNER,
            request("r1", UserMessage.of("u1", "one")).withState(JsonObject.EMPTY.with("a", 1))));
    try (Follower first = host.start(OWNER, request("r2", UserMessage.of("u2", "two")))) {
      take(first, 4);
    }

    Follower follower = host.connect(OWNER, THREAD, RELOAD);
    List<LoggedEvent> logged = new ArrayList<>(take(follower, 6));
    goOn.countDown();
    logged.addAll(rest(follower));

    Transcript page = reloaded(logged);
    assertThat(logged)
        .map(LoggedEvent::sequence)
        .containsExactly(0L, 0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
    assertThat(page.lastRun().orElseThrow().runId()).isEqualTo(RunId.of("r2"));
    assertThat(page.messages())
        .hasSize(4)
        .isEqualTo(host.transcript(OWNER, THREAD).orElseThrow().messages());
    assertThat(page.state()).isEqualTo(JsonObject.EMPTY.with("a", 1));
  }

  @Test
  void someoneElsesThreadIsAsEmptyAsAnUnknownOne() throws Exception {
    AgentHost host = AgentHost.of(run -> run.text("private"));
    List<LoggedEvent> unknown = rest(host.connect("stranger", THREAD, RELOAD));
    rest(host.start(OWNER, request("r1")));

    assertThat(rest(host.connect("stranger", THREAD, RELOAD))).hasSize(2).isEqualTo(unknown);
    assertThat(reloaded(unknown).outcome()).isEqualTo(RunOutcome.SUCCESS);
  }
}
