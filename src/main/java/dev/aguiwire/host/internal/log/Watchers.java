package dev.aguiwire.host.internal.log;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** The followers in this process that are waiting for news of a thread. */
public final class Watchers {
  private final ConcurrentHashMap<ThreadKey, Set<Semaphore>> waiting = new ConcurrentHashMap<>();

  public void add(ThreadKey thread, Semaphore watcher) {
    waiting.compute(
        thread,
        (key, known) -> {
          Set<Semaphore> all = known == null ? ConcurrentHashMap.newKeySet(1) : known;
          all.add(watcher);
          return all;
        });
  }

  public void remove(ThreadKey thread, Semaphore watcher) {
    waiting.computeIfPresent(
        thread,
        (key, all) -> {
          all.remove(watcher);
          return all.isEmpty() ? null : all;
        });
  }

  public void wake(ThreadKey thread) {
    waiting.getOrDefault(thread, Set.of()).forEach(Semaphore::release);
  }
}
