package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.testing.Logs;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Cancelling returns and reaches the agent while the client takes nothing, and loses no event. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledClientTest {
  @AutoClose private final Logs log = Logs.of(RunWriter.class);
  private final Recorded recorded = new Recorded(INPUT);
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final CompletableFuture<RunWriter> writer = new CompletableFuture<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  @Test
  void anAgentThatSleepsIsInterruptedThoughTheSubscribersBufferIsFull() throws Exception {
    Runnable drain = subscribeWithoutDemand(this::sleep);

    writer.get().cancel();

    await(stopped);
    drain.run();
    assertThat(recorded.conforming().outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }

  @Test
  void anAgentThatWaitsForRoomIsStopped() throws Exception {
    var thread = new CompletableFuture<Thread>();
    Runnable drain =
        subscribeWithoutDemand(
            run -> {
              writer.complete(run);
              thread.complete(Thread.currentThread());
              writeForEver(run);
            });
    awaitBlocked(thread.get());

    writer.get().cancel();

    await(stopped);
    drain.run();
    assertThat(recorded.conforming().outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }

  @Test
  void aSinkThatStallsOnTheLastEventHoldsUpNeitherTheCancellerNorTheAgent() throws Exception {
    RunWriter run =
        RunWriter.open(INPUT, stallingAt(RunFinishedEvent.class, new CountDownLatch(1)));
    new Thread(() -> run.start(this::sleep)).start();

    writer.get().cancel();

    await(stopped);
    assertThat(log.warnings()).singleElement().asString().contains("slow");
    assertEndsOnceReleased(run);
  }

  @Test
  void anAgentThatWaitsBehindAnotherThreadsStalledWriteIsStopped() throws Exception {
    var stalled = new CountDownLatch(1);
    RunWriter run = RunWriter.open(INPUT, stallingAt(CustomEvent.class, stalled));
    new Thread(() -> run.custom("test.note", JsonObject.EMPTY)).start();
    await(stalled);
    var agent = new Thread(() -> run.start(this::writeForEver));
    agent.start();
    awaitBlocked(agent);

    run.cancel();

    await(stopped);
    assertEndsOnceReleased(run);
  }

  private void sleep(RunWriter run) {
    writer.complete(run);
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      stopped.countDown();
    }
  }

  private void writeForEver(RunWriter run) {
    try {
      Stream.generate(() -> "token").forEach(run::text);
    } catch (CancellationException e) {
      stopped.countDown();
    }
  }

  private static void awaitBlocked(Thread thread) throws InterruptedException {
    while (thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
  }

  private EventSink stallingAt(Class<? extends Event> type, CountDownLatch stalled) {
    return event -> {
      if (type.isInstance(event)) {
        stalled.countDown();
        released.join();
      }
      recorded.accept(event);
    };
  }

  private void assertEndsOnceReleased(RunWriter run) {
    released.complete(true);
    run.ended().toCompletableFuture().join();
    assertThat(recorded.conforming().outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }

  /** Returns what takes all the events at last. */
  private Runnable subscribeWithoutDemand(Agent agent) {
    var subscription = new CompletableFuture<Flow.Subscription>();
    RunWriter.publish(INPUT, agent, RunOptions.defaults().withBufferSize(1))
        .subscribe(
            new Flow.Subscriber<>() {
              @Override
              public void onSubscribe(Flow.Subscription offered) {
                subscription.complete(offered);
              }

              @Override
              public void onNext(Event event) {
                recorded.accept(event);
              }

              @Override
              public void onError(Throwable failure) {
                released.completeExceptionally(failure);
              }

              @Override
              public void onComplete() {
                released.complete(true);
              }
            });
    return () -> {
      subscription.join().request(Long.MAX_VALUE);
      released.join();
    };
  }
}
