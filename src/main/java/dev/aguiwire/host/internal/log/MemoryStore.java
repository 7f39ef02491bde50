package dev.aguiwire.host.internal.log;

import dev.aguiwire.id.RunId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs in this process's heap. Ended runs go when they are too old, or the oldest for room. */
public final class MemoryStore implements RunStore {
  // Rough costs of the objects around the bytes, so that many tiny runs count too.
  private static final int FRAME_OVERHEAD = 56;
  private static final int RUN_OVERHEAD = 512;

  private static final class Run {
    final long number;
    final ThreadKey thread;
    final RunId id;
    final List<Frame> frames = new ArrayList<>();
    long bytes;
    int readers;
    @Nullable Instant endedAt;

    Run(long number, ThreadKey thread, RunId id) {
      this.number = number;
      this.thread = thread;
      this.id = id;
    }

    Progress progress() {
      return endedAt == null ? Progress.RUNNING : Progress.ENDED;
    }
  }

  private static final class Runs {
    final TreeMap<Long, Run> byNumber = new TreeMap<>();
    final Map<RunId, Run> byId = new HashMap<>();
    byte[] latestStart = new byte[0];
  }

  private final Duration retention;
  private final long maxBytes;
  private final InstantSource clock;
  private final Map<Long, Run> runs = new HashMap<>();
  private final Map<ThreadKey, Runs> threads = new HashMap<>();
  private final Deque<Run> ended = new ArrayDeque<>();

  /** Ended runs whose turn to make room came while they were being read. */
  private final Set<Run> spared = new LinkedHashSet<>();

  private long lastNumber = NONE;
  private long bytes;

  public MemoryStore(Duration retention, long maxBytes, InstantSource clock) {
    this.retention = retention;
    this.maxBytes = maxBytes;
    this.clock = clock;
  }

  @Override
  public synchronized long begin(ThreadKey thread, RunId runId, long previous, byte[] start) {
    if (find(thread, runId) != NONE) {
      return DUPLICATE;
    }
    Latest latest = latest(thread);
    if (latest != null && (latest.run() != previous || latest.progress() != Progress.ENDED)) {
      return BUSY;
    }
    var run = new Run(++lastNumber, thread, runId);
    Runs ofThread = threads.computeIfAbsent(thread, key -> new Runs());
    ofThread.byNumber.put(run.number, run);
    ofThread.byId.put(runId, run);
    runs.put(run.number, run);
    run.bytes = RUN_OVERHEAD;
    bytes += run.bytes + start.length - ofThread.latestStart.length;
    ofThread.latestStart = start;
    return run.number;
  }

  @Override
  public synchronized boolean append(long number, byte[] frame, boolean last) {
    Run run = runs.get(number);
    if (run == null || run.endedAt != null) {
      return false;
    }
    run.frames.add(new Frame(run.frames.size() + 1L, frame));
    run.bytes += frame.length + FRAME_OVERHEAD;
    bytes += frame.length + FRAME_OVERHEAD;
    if (last) {
      run.endedAt = clock.instant();
      ended.add(run);
    }
    if (bytes > maxBytes) {
      evict();
    }
    return true;
  }

  @Override
  public void endIfOrphaned(long run, byte[] frame) {
    // The writer and the store die together, so no run is ever an orphan.
  }

  @Override
  public synchronized @Nullable Page read(long number, long after) {
    Run run = runs.get(number);
    if (run == null) {
      return null;
    }
    List<Frame> page = new ArrayList<>();
    long size = 0;
    for (long i = after;
        i < run.frames.size() && page.size() < PAGE_FRAMES && size < PAGE_BYTES;
        i++) {
      Frame frame = run.frames.get((int) i);
      page.add(frame);
      size += frame.json.length;
    }
    return new Page(page, run.progress(), run.frames.size());
  }

  @Override
  public synchronized void countReader(long number, int change) {
    Run run = runs.get(number);
    if (run != null) {
      run.readers += change;
      if (run.readers == 0 && spared.remove(run)) {
        ended.addFirst(run);
      }
    }
  }

  @Override
  public synchronized long find(ThreadKey thread, RunId runId) {
    Runs ofThread = runsOf(thread);
    Run run = ofThread == null ? null : ofThread.byId.get(runId);
    return run == null ? NONE : run.number;
  }

  @Override
  public synchronized long next(ThreadKey thread, long run) {
    Runs ofThread = runsOf(thread);
    Long next = ofThread == null ? null : ofThread.byNumber.higherKey(run);
    return next == null ? NONE : next;
  }

  @Override
  public synchronized @Nullable Latest latest(ThreadKey thread) {
    Runs ofThread = runsOf(thread);
    if (ofThread == null) {
      return null;
    }
    Run run = ofThread.byNumber.lastEntry().getValue();
    return new Latest(run.number, run.progress(), new Frame(0, ofThread.latestStart));
  }

  @Override
  public synchronized boolean requestCancel(long number) {
    Run run = runs.get(number);
    return run != null && run.endedAt == null;
  }

  @Override
  public Set<Long> renew(Set<Long> runs) {
    return Set.of();
  }

  @Override
  public @Nullable Duration renewalInterval() {
    return null;
  }

  private @Nullable Runs runsOf(ThreadKey thread) {
    evict();
    return threads.get(thread);
  }

  private void evict() {
    Instant now = clock.instant();
    while (!spared.isEmpty() && isExpired(spared.iterator().next(), now)) {
      forget(spared.iterator().next());
    }
    // The run that ended last stays, because its follower may not have begun to read.
    while (!ended.isEmpty()
        && (isExpired(ended.peek(), now) || (bytes > maxBytes && ended.size() > 1))) {
      Run oldest = ended.remove();
      if (oldest.readers > 0 && !isExpired(oldest, now)) {
        spared.add(oldest);
      } else {
        forget(oldest);
      }
    }
  }

  private boolean isExpired(Run run, Instant now) {
    return run.endedAt != null && Duration.between(run.endedAt, now).compareTo(retention) > 0;
  }

  private void forget(Run run) {
    spared.remove(run);
    runs.remove(run.number);
    bytes -= run.bytes;
    Runs ofThread = threads.get(run.thread);
    if (ofThread != null) {
      // A thread goes with its latest run, even if an earlier one is spared for a reader.
      if (ofThread.byNumber.lastKey() == run.number) {
        bytes -= ofThread.latestStart.length;
        threads.remove(run.thread);
      } else if (ofThread.byNumber.remove(run.number) != null) {
        ofThread.byId.remove(run.id);
      }
    }
  }
}
