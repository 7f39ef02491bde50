package dev.aguiwire.stream;

import java.util.Locale;

/** How much a {@link Finding} weighs, from least to most. */
public enum Severity {
  /** Worth knowing: a convention, or a guess that the recording cannot settle. */
  INFO,
  /** Allowed or survivable, but usually a mistake. */
  WARNING,
  /** A breach that makes the recording non-conforming. */
  ERROR;

  /**
   * Returns the severity with this {@linkplain #id() id}, in any case.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Severity of(String id) {
    for (Severity severity : values()) {
      if (severity.name().equalsIgnoreCase(id)) {
        return severity;
      }
    }
    throw new IllegalArgumentException("expected error, warning or info but was \"" + id + "\"");
  }

  /** Returns the name used in reports: {@code error}, {@code warning} or {@code info}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether this weighs as much as {@code other}, or more. */
  public boolean isAtLeast(Severity other) {
    return compareTo(other) >= 0;
  }
}
