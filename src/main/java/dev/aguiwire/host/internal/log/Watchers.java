package dev.aguiwire.host.internal.log;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The followers in this process that are waiting for news, by the key of their thread. */
public final class Watchers<K> {
  private final ConcurrentHashMap<K, Set<Runnable>> waiting = new ConcurrentHashMap<>();

  public void add(K thread, Runnable watcher) {
    waiting.compute(
        thread,
        (key, known) -> {
          Set<Runnable> all = known == null ? ConcurrentHashMap.newKeySet(1) : known;
          all.add(watcher);
          return all;
        });
  }

  public void remove(K thread, Runnable watcher) {
    waiting.computeIfPresent(
        thread,
        (key, all) -> {
          all.remove(watcher);
          return all.isEmpty() ? null : all;
        });
  }

  public boolean isEmpty() {
    return waiting.isEmpty();
  }

  public void wake(K thread) {
    for (Runnable watcher : waiting.getOrDefault(thread, Set.of())) {
      try {
        watcher.run();
      } catch (RuntimeException | Error e) {
        // The thread that wakes it is serving other runs too.
        LogWarnings.warn("a follower's listener failed", e);
      }
    }
  }

  public void wakeAll() {
    waiting.keySet().forEach(this::wake);
  }
}
