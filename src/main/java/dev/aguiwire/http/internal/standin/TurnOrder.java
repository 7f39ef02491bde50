package dev.aguiwire.http.internal.standin;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives each thread the turns in order, round and round. */
public final class TurnOrder<T> {
  private static final int REMEMBERED_THREADS = 10_000;

  private final List<T> turns;
  private final Map<String, Integer> nextTurn = new LinkedHashMap<>();

  public TurnOrder(List<T> turns) {
    this.turns = turns;
  }

  public synchronized T next(String thread) {
    int index = requireNonNullElse(nextTurn.remove(thread), 0);
    nextTurn.put(thread, (index + 1) % turns.size());
    if (nextTurn.size() > REMEMBERED_THREADS) {
      nextTurn.remove(nextTurn.keySet().iterator().next());
    }
    return turns.get(index);
  }
}
