package dev.aguiwire.stream.internal.account;

import org.jspecify.annotations.Nullable;

/**
 * A message, call, span, step or subagent, from the event that opens it to the one that ends it.
 */
public final class Item {
  final Move opening;

  /** False for an item whose opener never came, so that there is nothing to add its events to. */
  final boolean started;

  long openedAt = -1;
  boolean openedTwice;
  boolean unclosed;

  // What the opening event named, so that later ones need not look it up.
  @Nullable KnownMessage message;
  @Nullable KnownCall call;

  // The unclosed items form a list, in the order in which they opened.
  @Nullable Item earlier;
  @Nullable Item later;

  Item(Move opening, boolean started) {
    this.opening = opening;
    this.started = started;
  }

  /** The move that opened it, or else the first that named it. */
  public Move opening() {
    return opening;
  }

  /** The index of the opening event as recorded, or -1 if nobody counts. */
  public long openedAt() {
    return openedAt;
  }

  /** Whether it is a call that a consumer keeps in this message. */
  public boolean isCallIn(KnownMessage holder) {
    return call != null && holder.equals(call.holder);
  }

  /** Whether the run still has to close it. */
  public boolean isUnclosed() {
    return unclosed;
  }
}
