package dev.aguiwire.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.PublisherTck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BoundedPublisherTest {
  @TestFactory
  Stream<DynamicTest> passesTheReactiveStreamsTck() {
    return PublisherTck.<Long>tests(
        count ->
            new BoundedPublisher<>(
                4,
                BoundedPublisher.newThread("tck"),
                outlet -> {
                  for (long i = 0; i < count; i++) {
                    outlet.emit(i);
                  }
                  outlet.complete();
                }),
        () -> new BoundedPublisher<>(4, Runnable::run, outlet -> outlet.fail(new IOException())));
  }

  @Test
  void aFailureComesAfterTheItemsBeforeIt() {
    var reader = new Reader();
    new BoundedPublisher<String>(
            4,
            Runnable::run,
            outlet -> {
              outlet.emit("a");
              outlet.emit("b");
              throw new IOException();
            })
        .subscribe(reader);
    assertThat(reader.signals).isEmpty();
    reader.subscription.request(2);
    assertThat(reader.signals).containsExactly("a", "b", "IOException");
  }

  @Test
  void aSecondSubscriberIsRefused() {
    var publisher = new BoundedPublisher<String>(1, Runnable::run, outlet -> outlet.complete());
    var first = new Reader();
    var second = new Reader();
    publisher.subscribe(first);
    publisher.subscribe(second);
    assertThat(first.signals).containsExactly("complete");
    assertThat(second.signals).containsExactly("IllegalStateException");
  }

  @Test
  void anExecutorsRefusalReachesTheSubscriber() {
    var reader = new Reader();
    new BoundedPublisher<String>(
            1,
            task -> {
              throw new RejectedExecutionException();
            },
            outlet -> outlet.complete())
        .subscribe(reader);
    assertThat(reader.signals).containsExactly("RejectedExecutionException");
  }

  private static final class Reader implements Flow.Subscriber<String> {
    final List<String> signals = new ArrayList<>();
    Flow.Subscription subscription;

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      this.subscription = subscription;
    }

    @Override
    public void onNext(String item) {
      signals.add(item);
    }

    @Override
    public void onError(Throwable failure) {
      signals.add(failure.getClass().getSimpleName());
    }

    @Override
    public void onComplete() {
      signals.add("complete");
    }
  }
}
