package dev.aguiwire.host.internal.thread;

/** Whether a host has been shut down. A host and its copies share one, which marks their runs. */
public final class Shutdown {
  private volatile boolean begun;

  void begin() {
    begun = true;
  }

  boolean hasBegun() {
    return begun;
  }
}
