package dev.aguiwire.conformance.internal.recording;

/** What stands around the events of a recording in {@link Form#JSON}. */
public enum Container {
  NONE,
  ARRAY,
  /** An object with the events under one of its members. */
  WRAPPER
}
