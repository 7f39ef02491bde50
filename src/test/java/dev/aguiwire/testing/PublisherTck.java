package dev.aguiwire.testing;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.Flow;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.annotations.Test;

/** Runs the Reactive Streams TCK for publishers, which is written for TestNG, as JUnit tests. */
public final class PublisherTck {
  private static final long SIGNAL_MILLIS = 5_000;
  private static final long SILENCE_MILLIS = 15;
  private static final long POLL_MILLIS = 15;
  private static final long COLLECTION_MILLIS = 100;

  private PublisherTck() {}

  /**
   * Returns the TCK's tests, less its empty {@code untested} ones and those for several subscribers
   * (rule 1.11), which our publishers refuse. A test that the TCK would skip fails.
   *
   * @param publisher makes a publisher of exactly that many items, lazily: it may be 2^31 or more
   * @param failed makes a publisher that fails with no item
   */
  public static <T> Stream<DynamicTest> tests(
      LongFunction<Flow.Publisher<T>> publisher, Supplier<Flow.Publisher<T>> failed) {
    return Arrays.stream(FlowPublisherVerification.class.getMethods())
        .filter(method -> method.isAnnotationPresent(Test.class))
        .filter(method -> !method.getName().matches("untested_.*|optional_spec111_.*"))
        .sorted(Comparator.comparing(Method::getName))
        .map(method -> dynamicTest(method.getName(), () -> run(method, publisher, failed)));
  }

  private static <T> void run(
      Method test, LongFunction<Flow.Publisher<T>> publisher, Supplier<Flow.Publisher<T>> failed)
      throws Throwable {
    var environment = new TestEnvironment(SIGNAL_MILLIS, SILENCE_MILLIS, POLL_MILLIS);
    var verification =
        new FlowPublisherVerification<T>(environment, COLLECTION_MILLIS) {
          @Override
          public Flow.Publisher<T> createFlowPublisher(long elements) {
            return publisher.apply(elements);
          }

          @Override
          public Flow.Publisher<T> createFailedFlowPublisher() {
            return failed.get();
          }
        };
    verification.setUp();
    try {
      test.invoke(verification);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
