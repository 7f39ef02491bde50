package dev.aguiwire.host.internal.log;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.RunId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs in this process's heap. Ended runs go when they are too old, or early for room. */
public final class MemoryStore implements RunStore {
  /** The rough cost of the objects around a run's frames, so that many tiny runs count too. */
  private static final int RUN_OVERHEAD = 512;

  /** How long a fenced run waits for whoever fenced it to end it. */
  private static final Duration FENCE_PATIENCE = Duration.ofSeconds(15);

  private static final class Run {
    final long number;
    final ThreadKey thread;
    final RunId id;
    final boolean followsDroppedThread;
    final List<StoredFrame> frames = new ArrayList<>();
    long bytes;
    int readers;
    long endOrder;
    @Nullable Instant fencedAt;
    @Nullable Instant endedAt;

    Run(long number, ThreadKey thread, RunId id, boolean followsDroppedThread) {
      this.number = number;
      this.thread = thread;
      this.id = id;
      this.followsDroppedThread = followsDroppedThread;
    }
  }

  private static final class ThreadRuns {
    final TreeMap<Long, Run> byNumber = new TreeMap<>();
    final Map<RunId, Run> byId = new HashMap<>();
    byte[] latestStart = new byte[0];
  }

  private final Duration retention;
  private final InstantSource clock;
  private final StoreBudget<Run> budget;
  private final DroppedThreads dropped = new DroppedThreads();
  private final Watchers<ThreadKey> watchers = new Watchers<>();
  private final Map<Long, Run> runs = new HashMap<>();
  private final Map<ThreadKey, ThreadRuns> threads = new HashMap<>();
  private final TreeMap<Long, Run> byEndOrder = new TreeMap<>();
  private long lastNumber = NONE;
  private long lastEndOrder;

  public MemoryStore(Duration retention, long maxBytes, InstantSource clock) {
    this.retention = retention;
    this.budget = new StoreBudget<>(maxBytes);
    this.clock = clock;
  }

  @Override
  public long begin(
      ThreadKey thread, RunId runId, long previous, byte[] start, boolean needsFollowers) {
    long run = add(thread, runId, previous, start);
    watchers.wake(thread);
    return run;
  }

  private synchronized long add(ThreadKey thread, RunId runId, long previous, byte[] start) {
    if (find(thread, runId) != NONE) {
      return DUPLICATE;
    }
    Head head = head(thread);
    if (head == null ? previous != NONE : !head.equals(new Head(previous, RunProgress.ENDED))) {
      return BUSY;
    }
    boolean wasDropped = head == null && dropped.remove(thread, clock.instant());
    var run = new Run(++lastNumber, thread, runId, wasDropped);
    ThreadRuns ofThread = threads.computeIfAbsent(thread, key -> new ThreadRuns());
    ofThread.byNumber.put(run.number, run);
    ofThread.byId.put(runId, run);
    runs.put(run.number, run);
    run.bytes = RUN_OVERHEAD;
    budget.charge(thread.principal(), run.bytes + start.length - ofThread.latestStart.length);
    ofThread.latestStart = start;
    evict();
    return run.number;
  }

  @Override
  public synchronized boolean followsDroppedThread(long number) {
    Run run = runs.get(number);
    return run != null && run.followsDroppedThread;
  }

  @Override
  public boolean append(long number, byte[] frame, boolean last) {
    return appendIf(number, run -> run.fencedAt == null, List.of(frame), last);
  }

  @Override
  public void endIfOrphaned(long number, byte[] frame) {
    appendIf(number, run -> progress(run) == RunProgress.ORPHANED, List.of(frame), true);
  }

  @Override
  public boolean endFenced(long number, long lastSequence, List<byte[]> frames) {
    return appendIf(number, run -> run.frames.size() == lastSequence, frames, true);
  }

  private boolean appendIf(long number, Predicate<Run> allowed, List<byte[]> frames, boolean last) {
    Run run;
    synchronized (this) {
      run = runs.get(number);
      if (run == null || run.endedAt != null || !allowed.test(run)) {
        return false;
      }
      for (byte[] json : frames) {
        var frame = new StoredFrame(run.frames.size() + 1L, json);
        run.frames.add(frame);
        run.bytes += frame.heapBytes();
        budget.charge(run.thread.principal(), frame.heapBytes());
      }
      if (last) {
        run.endedAt = clock.instant();
        run.endOrder = ++lastEndOrder;
        byEndOrder.put(run.endOrder, run);
        noteDroppable(run);
      }
      if (last || budget.isDueForCheck()) {
        evict();
      }
    }
    watchers.wake(run.thread);
    return true;
  }

  @Override
  public synchronized boolean fence(long number) {
    Run run = runs.get(number);
    if (run == null || run.endedAt != null) {
      return false;
    }
    if (run.fencedAt == null) {
      run.fencedAt = clock.instant();
    }
    return true;
  }

  @Override
  public synchronized @Nullable FramePage read(long number, long after) {
    Run run = runs.get(number);
    if (run == null) {
      return null;
    }
    int size = run.frames.size();
    return FramePage.of(run.frames.subList((int) Math.min(after, size), size), progress(run), size);
  }

  @Override
  public ThreadWatch watch(ThreadKey thread) {
    return new Watch(thread);
  }

  @Override
  public synchronized void countReader(long number, int change) {
    Run run = runs.get(number);
    if (run != null) {
      run.readers += change;
      noteDroppable(run);
    }
  }

  @Override
  public synchronized long find(ThreadKey thread, RunId runId) {
    ThreadRuns ofThread = runsOf(thread);
    Run run = ofThread == null ? null : ofThread.byId.get(runId);
    return run == null ? NONE : run.number;
  }

  private synchronized long runAfter(ThreadKey thread, long run) {
    ThreadRuns ofThread = runsOf(thread);
    Long next = ofThread == null ? null : ofThread.byNumber.higherKey(run);
    return next == null ? NONE : next;
  }

  @Override
  public @Nullable Head head(ThreadKey thread) {
    Latest latest = latest(thread);
    return latest == null ? null : new Head(latest.run(), latest.progress());
  }

  @Override
  public synchronized @Nullable Latest latest(ThreadKey thread) {
    ThreadRuns ofThread = runsOf(thread);
    if (ofThread == null) {
      return null;
    }
    Run run = ofThread.byNumber.lastEntry().getValue();
    return new Latest(run.number, progress(run), new StoredFrame(0, ofThread.latestStart));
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

  private RunProgress progress(Run run) {
    if (run.endedAt != null) {
      return RunProgress.ENDED;
    }
    return isOlder(run.fencedAt, FENCE_PATIENCE) ? RunProgress.ORPHANED : RunProgress.RUNNING;
  }

  private boolean isOlder(@Nullable Instant time, Duration age) {
    return time != null && time.plus(age).isBefore(clock.instant());
  }

  private @Nullable ThreadRuns runsOf(ThreadKey thread) {
    evict();
    return threads.get(thread);
  }

  private void noteDroppable(Run run) {
    if (run.endedAt != null && run.readers == 0) {
      budget.offer(run.thread.principal(), run.endOrder, run);
    } else {
      budget.withdraw(run.thread.principal(), run.endOrder);
    }
  }

  private void evict() {
    while (!byEndOrder.isEmpty()
        && isOlder(byEndOrder.firstEntry().getValue().endedAt, retention)) {
      forget(byEndOrder.firstEntry().getValue());
    }
    // The run that ended last stays, because its follower may not have begun to read.
    for (Run run; (run = budget.nextToDrop(lastEndOrder)) != null; ) {
      if (forget(run)) {
        dropped.add(run.thread, requireNonNull(run.endedAt).plus(retention));
      }
    }
  }

  /** Removes a run, and returns whether its thread went with it. */
  private boolean forget(Run run) {
    String principal = run.thread.principal();
    runs.remove(run.number);
    byEndOrder.remove(run.endOrder);
    budget.withdraw(principal, run.endOrder);
    budget.charge(principal, -run.bytes);
    ThreadRuns ofThread = threads.get(run.thread);
    if (ofThread == null) {
      return false;
    }
    // A thread goes with its latest run, even if an earlier one is spared for a reader.
    if (ofThread.byNumber.lastKey() == run.number) {
      budget.charge(principal, -ofThread.latestStart.length);
      threads.remove(run.thread);
      return true;
    }
    if (ofThread.byNumber.remove(run.number) != null) {
      ofThread.byId.remove(run.id);
    }
    return false;
  }

  /** Every read of the heap is as fresh as can be. */
  private final class Watch implements ThreadWatch {
    private final ThreadKey thread;

    Watch(ThreadKey thread) {
      this.thread = thread;
    }

    @Override
    public @Nullable FramePage read(long run, long after, Freshness freshness) {
      return MemoryStore.this.read(run, after);
    }

    @Override
    public long next(long run, Freshness freshness) {
      return runAfter(thread, run);
    }

    @Override
    public void addListener(Runnable wake) {
      watchers.add(thread, wake);
    }

    @Override
    public void removeListener(Runnable wake) {
      watchers.remove(thread, wake);
    }
  }
}
