package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.await;
import static dev.aguiwire.run.Recorded.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EndingTest {
  @AutoClose private final Logs log = Logs.of(RunWriter.class);

  @Test
  void anExceptionIsLoggedButItsTextStaysOnTheServer() {
    var failure = new IOException("password=hunter2");
    Recorded run =
        Recorded.run(
            writer -> {
              writer.text("Half");
              writer.usage(tokens("m", 1, 2));
              throw failure;
            });
    assertThat(run.types()).endsWith("TEXT_MESSAGE_END RUN_ERROR");
    assertThat(run.one(RunErrorEvent.class))
        .isEqualTo(
            RunErrorEvent.of("The agent failed.")
                .withUsage(List.of(tokens("m", 1, 2).withTotalTokens(3))));
    assertThat(log.warnings()).containsExactly("The agent of run \"run\" failed");
  }

  @Test
  void anExceptionsTextReachesTheClientIfTheProducerSaysSo() {
    var options = RunOptions.defaults().withErrorText(Throwable::getMessage);
    Recorded run = Recorded.run(INPUT, options, writer -> writer.fail(new IOException("quota")));
    assertThat(run.one(RunErrorEvent.class).message()).isEqualTo("quota");
  }

  @Test
  void onlyTheFirstEndingCounts() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.fail("No quota left", "quota");
              writer.finish();
              writer.cancel();
              writer.close();
            });
    assertThat(run.types()).isEqualTo("RUN_STARTED RUN_ERROR");
  }

  @Test
  void callbacksGoOnAfterTheAgentReturns() {
    var sink = new Recorded(INPUT);
    RunWriter run = RunWriter.open(INPUT, sink);
    run.start(RunWriter::keepOpen);
    run.text("From a callback");
    assertThat(run.ended().toCompletableFuture()).isNotDone();
    run.finish();
    assertThat(run.ended().toCompletableFuture())
        .isCompletedWithValue(sink.conforming().one(RunFinishedEvent.class));
  }

  @Test
  void cancellingClosesEverythingTellsTheProducerAndInterruptsIt() throws Exception {
    var sink = new Recorded(INPUT);
    var working = new CountDownLatch(1);
    List<String> told = new CopyOnWriteArrayList<>();
    RunWriter run = RunWriter.open(INPUT, sink);
    Agent agent =
        writer -> {
          writer.onCancel(() -> told.add("run"));
          writer.openStep("work");
          RunWriter helper = writer.openSubagent("helper");
          helper.onCancel(() -> told.add("helper"));
          helper.text("Half");
          working.countDown();
          new CountDownLatch(1).await();
        };
    var leftInterrupted = new AtomicBoolean(true);
    var thread =
        new Thread(
            () -> {
              run.execute(agent);
              leftInterrupted.set(Thread.currentThread().isInterrupted());
            });
    thread.start();
    await(working);
    run.cancel();
    thread.join();
    run.onCancel(() -> told.add("late"));

    assertThat(sink.conforming().types())
        .endsWith("TEXT_MESSAGE_END SUBAGENT_ERROR STEP_FINISHED RUN_FINISHED");
    assertThat(sink.outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
    assertThat(told).containsExactly("helper", "run", "late");
    assertThat(leftInterrupted).isFalse();
    assertThatThrownBy(() -> run.text("more")).isInstanceOf(CancellationException.class);
    assertThat(log.warnings()).isEmpty();
  }

  @Test
  void aClientThatGoesAwayStopsTheProducer() {
    List<String> calls = new ArrayList<>();
    EventSink sink =
        new EventSink() {
          @Override
          public void accept(Event event) throws IOException {
            calls.add(event.type().value());
            if (event instanceof TextMessageContentEvent) {
              throw new IOException("Broken pipe");
            }
          }

          @Override
          public void close() {
            calls.add("close");
          }
        };
    RunWriter run = RunWriter.open(INPUT, sink);
    run.onCancel(() -> calls.add("told"));
    run.execute(writer -> Stream.generate(() -> "token").forEach(writer::text));
    assertThat(calls)
        .containsExactly(
            "RUN_STARTED", "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "told", "close");
  }

  @Test
  void aStalledClientDoesNotHoldUpCancellation() throws Exception {
    var recorded = new Recorded(INPUT);
    var stalled = new CountDownLatch(1);
    var released = new CompletableFuture<Boolean>();
    RunWriter run =
        RunWriter.open(
            INPUT,
            event -> {
              if (event instanceof TextMessageStartEvent) {
                stalled.countDown();
                released.join();
              }
              recorded.accept(event);
            });
    var thread = new Thread(() -> run.execute(writer -> writer.text("Hi")));
    thread.start();
    await(stalled);
    run.cancel();
    assertThat(run.isCancelled()).isTrue();
    released.complete(true);
    thread.join();
    assertThat(recorded.conforming().outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }

  @Test
  void anInterruptFromOutsideCancelsTheRunAndIsHiddenFromTheSink() {
    var recorded = new Recorded(INPUT);
    RunWriter.open(
            INPUT,
            event -> {
              assertThat(Thread.currentThread().isInterrupted()).isFalse();
              recorded.accept(event);
            })
        .execute(
            writer -> {
              writer.keepOpen();
              Thread.currentThread().interrupt();
            });
    assertThat(Thread.interrupted()).isTrue();
    assertThat(recorded.outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }
}
