package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.testing.PublisherTck;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RunPublisherTest {
  @TestFactory
  Stream<DynamicTest> passesTheReactiveStreamsTck() {
    RunOptions refusing =
        RunOptions.defaults()
            .withExecutor(
                task -> {
                  throw new IllegalStateException("no thread");
                });
    return PublisherTck.tests(
        RunPublisherTest::publisherOf, () -> RunWriter.publish(INPUT, run -> {}, refusing));
  }

  /** A run has two events at least, so for fewer the sink lets only that many through. */
  private static Flow.Publisher<Event> publisherOf(long count) {
    Agent agent =
        run -> {
          for (long i = 2; i < count; i++) {
            run.custom("test.tick", JsonNumber.of(i));
          }
        };
    if (count >= 2) {
      return RunWriter.publish(INPUT, agent);
    }
    return RunPublisher.of(
        INPUT,
        agent,
        RunOptions.defaults(),
        outlet ->
            event -> {
              if (count == 1 && event instanceof RunStartedEvent) {
                outlet.emit(event);
              }
            });
  }

  @Test
  void theAgentWaitsOnAFullBufferAndStopsWhenTheSubscriberLeaves() throws Exception {
    var written = new AtomicInteger();
    var told = new CountDownLatch(1);
    var agentThread = new CompletableFuture<Thread>();
    Agent endless =
        run -> {
          run.onCancel(told::countDown);
          agentThread.complete(Thread.currentThread());
          while (true) {
            run.custom("test.tick", JsonObject.EMPTY);
            written.incrementAndGet();
          }
        };
    var subscription = new CompletableFuture<Flow.Subscription>();
    RunWriter.publish(INPUT, endless, RunOptions.defaults().withBufferSize(8))
        .subscribe(
            new Flow.Subscriber<>() {
              @Override
              public void onSubscribe(Flow.Subscription offered) {
                offered.request(3);
                subscription.complete(offered);
              }

              @Override
              public void onNext(Event event) {}

              @Override
              public void onError(Throwable failure) {}

              @Override
              public void onComplete() {}
            });
    Thread thread = agentThread.get();
    while (thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    assertThat(written).as("3 taken and 8 buffered, less RUN_STARTED").hasValue(10);
    subscription.get().cancel();
    await(told);
    thread.join();
  }
}
