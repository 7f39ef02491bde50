package dev.aguiwire.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the tests of hosts share. */
final class Hosting {
  static final String OWNER = "owner";
  static final ThreadId THREAD = ThreadId.of("t");
  static final RunId RUN = RunId.of("r1");

  static final Event SUCCEEDED =
      RunFinishedEvent.of(THREAD, RUN).withOutcome(RunFinishedSuccessOutcome.of());

  /** Only a hung test waits this long. */
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private Hosting() {}

  static RunAgentInput request(String runId, Message... messages) {
    return RunAgentInput.of(THREAD, RunId.of(runId), List.of(messages))
        .withProtocolVersion(ProtocolVersion.V1_0.value());
  }

  /** Reads up to the given number of events, fewer if the follower ends first. */
  static List<LoggedEvent> take(Follower follower, int most) throws InterruptedException {
    List<LoggedEvent> taken = new ArrayList<>();
    while (taken.size() < most && !follower.isDone()) {
      LoggedEvent next = follower.poll(PATIENCE);
      if (next == null) {
        assertThat(follower.isDone()).as("an event or the end came in time").isTrue();
      } else {
        taken.add(next);
      }
    }
    return taken;
  }

  static List<LoggedEvent> rest(Follower follower) throws InterruptedException {
    return take(follower, Integer.MAX_VALUE);
  }

  static List<Event> events(List<LoggedEvent> logged) {
    return logged.stream().map(LoggedEvent::event).toList();
  }

  static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}
