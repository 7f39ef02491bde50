package dev.aguiwire.host.internal.log;

import dev.aguiwire.id.ThreadId;
import java.util.Objects;

/**
 * A thread as one principal knows it. The same id under another principal is another thread.
 * Comparable, so that ids chosen to collide cannot slow a hash table.
 */
public record ThreadKey(String principal, ThreadId threadId) implements Comparable<ThreadKey> {
  public ThreadKey {
    Objects.requireNonNull(principal, "principal");
    Objects.requireNonNull(threadId, "threadId");
  }

  @Override
  public int compareTo(ThreadKey other) {
    int order = principal.compareTo(other.principal);
    return order != 0 ? order : threadId.compareTo(other.threadId);
  }
}
