package dev.aguiwire.conformance.internal.repair;

/** Takes a stream's events in order, and passes them to the next stage, at once or later. */
public interface Stage {
  void accept(StagedEvent entry);

  /** Passes on what is still held. */
  default void end() {}
}
