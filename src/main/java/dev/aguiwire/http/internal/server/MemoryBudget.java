package dev.aguiwire.http.internal.server;

/**
 * The heap that requests in flight may take between them. Small requests may go a quarter beyond
 * it, so that large ones cannot shut them out.
 */
public final class MemoryBudget {
  /** One for all endpoints, as they share the heap. */
  static final MemoryBudget HALF_THE_HEAP = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

  private static final int SMALL_FRACTION = 128;

  private final long capacity;
  private long used;

  public MemoryBudget(long capacity) {
    this.capacity = capacity;
  }

  /** Refuses a request that would not fit even if it were alone. */
  void requireFits(long bytes) {
    if (bytes > capacity) {
      throw new Refusal(
          413,
          "once parsed, the request would take more than the "
              + capacity
              + " bytes that this server has for requests; give it a larger heap, or see"
              + " AgentEndpoint.withRequestMemory");
    }
  }

  /** The part that one request holds. */
  final class Share {
    private long held;

    /** Holds this much from now on, or gives all back and refuses the request. */
    void resize(long bytes) {
      requireFits(bytes);
      long reserve = bytes <= capacity / SMALL_FRACTION ? capacity / 4 : 0;
      synchronized (MemoryBudget.this) {
        used -= held;
        boolean fits = bytes <= held || used + bytes - reserve <= capacity;
        held = fits ? bytes : 0;
        used += held;
        if (!fits) {
          throw new Refusal(503, "the server has no room for this request just now");
        }
      }
    }
  }
}
