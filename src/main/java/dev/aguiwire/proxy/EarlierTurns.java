package dev.aguiwire.proxy;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The latest exchange of each thread, against which its next request is checked. */
final class EarlierTurns {
  private static final int REMEMBERED_THREADS = 1000;

  private final Map<String, Turn> latest = new LinkedHashMap<>();

  /** Returns what tells a request's thread from others; empty if it names none. */
  static String threadOf(SavedRequest request, Limits limits) {
    try {
      return request.parse(limits).find("/threadId").map(Object::toString).orElse("");
    } catch (AgUiException reportedByTheChecker) {
      return "";
    }
  }

  /** Makes a turn its thread's latest, and returns the exchange before it, if that is known. */
  @Nullable SavedExchange follow(String thread, Turn turn) throws InterruptedException {
    Turn before = thread.isEmpty() ? null : replace(thread, turn);
    return before == null ? null : before.await();
  }

  private synchronized @Nullable Turn replace(String thread, Turn turn) {
    Turn before = latest.remove(thread);
    latest.put(thread, turn);
    if (latest.size() > REMEMBERED_THREADS) {
      latest.remove(latest.keySet().iterator().next());
    }
    return before;
  }

  /** An exchange whose inspection may not have ended. It is forgotten if memory runs short. */
  static final class Turn {
    private final CompletableFuture<?> relayed;
    private final CountDownLatch inspected = new CountDownLatch(1);
    private volatile SoftReference<@Nullable SavedExchange> exchange = new SoftReference<>(null);

    Turn(CompletableFuture<?> relayed) {
      this.relayed = relayed;
    }

    void end(@Nullable SavedExchange kept) {
      exchange = new SoftReference<>(kept);
      inspected.countDown();
    }

    /** A run that is still going is no earlier turn, and is not waited for. */
    private @Nullable SavedExchange await() throws InterruptedException {
      if (!inspected.await(1, SECONDS) && relayed.isDone()) {
        inspected.await();
      }
      return exchange.get();
    }
  }
}
