package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ThreadSafetyTest {
  private static final int THREADS = 6;
  private static final int EVENTS = 3000;

  private final AgUiJson json = AgUiJson.strict();
  private final EventEncoder encoder = EventEncoder.of(WireFormat.SSE);
  private final CyclicBarrier start = new CyclicBarrier(THREADS);

  @Test
  void threadsThatShareACodecAndAnEncoderEachGetTheirOwnResults() throws Exception {
    List<Callable<Integer>> work = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      String name = "thread-" + thread;
      work.add(() -> countRightResults(name));
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Integer> right : pool.invokeAll(work)) {
        assertThat(right.get()).isEqualTo(EVENTS);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** Uses more member names than the cache that all codecs share can hold. */
  private int countRightResults(String name) throws Exception {
    start.await();
    int right = 0;
    for (int i = 0; i < EVENTS; i++) {
      Event event = CustomEvent.of(name, JsonObject.EMPTY.with(name + i, "é" + i));
      String text =
          "{\"type\":\"CUSTOM\",\"name\":\""
              + name
              + "\",\"value\":{\""
              + name
              + i
              + "\":\"é"
              + i
              + "\"}}";
      if (json.decodeEvent(text).equals(event)
          && json.encode(event).equals(text)
          && new String(encoder.encode(event), UTF_8).equals("data: " + text + "\n\n")) {
        right++;
      }
    }
    return right;
  }
}
