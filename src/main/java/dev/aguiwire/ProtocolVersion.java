package dev.aguiwire;

import dev.aguiwire.internal.declare.JacksonBinding;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A version of the protocol, {@code MAJOR.MINOR}, ordered as two numbers: 1.10 comes after 1.9.
 * Instances are immutable.
 */
@JacksonBinding
public final class ProtocolVersion implements Comparable<ProtocolVersion> {
  /** Version 1.0, which this library speaks unless told otherwise. */
  public static final ProtocolVersion V1_0 = new ProtocolVersion(1, 0);

  /** Version 1.1, which adds {@code encryptedValueType}. A 1.0 client warns when it meets it. */
  public static final ProtocolVersion V1_1 = new ProtocolVersion(1, 1);

  private static final List<ProtocolVersion> KNOWN = List.of(V1_0, V1_1);
  private static final int MAX_DIGITS = 9;

  private final int major;
  private final int minor;

  private ProtocolVersion(int major, int minor) {
    this.major = major;
    this.minor = minor;
  }

  /**
   * Returns the version that the text names.
   *
   * @throws IllegalArgumentException if the text is not {@code MAJOR.MINOR}
   */
  public static ProtocolVersion of(String text) {
    return parse(text)
        .orElseThrow(
            () -> new IllegalArgumentException("a protocol version is MAJOR.MINOR, such as 1.0"));
  }

  /** Returns the version that a peer declared, or nothing if it is not {@code MAJOR.MINOR}. */
  public static Optional<ProtocolVersion> parse(String text) {
    int dot = text.indexOf('.');
    if (!isNumber(text, 0, dot) || !isNumber(text, dot + 1, text.length())) {
      return Optional.empty();
    }
    var version =
        new ProtocolVersion(
            Integer.parseInt(text, 0, dot, 10), Integer.parseInt(text, dot + 1, text.length(), 10));
    return Optional.of(version.isKnown() ? KNOWN.get(KNOWN.indexOf(version)) : version);
  }

  private static boolean isNumber(String text, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return end > start && end - start <= MAX_DIGITS;
  }

  /** Returns the versions that this release implements, oldest first. */
  public static List<ProtocolVersion> known() {
    return KNOWN;
  }

  /** Returns whether this release implements the version. */
  public boolean isKnown() {
    return KNOWN.contains(this);
  }

  /** Returns the number before the dot. */
  public int major() {
    return major;
  }

  /** Returns the number after the dot. */
  public int minor() {
    return minor;
  }

  /** Returns the spelling on the wire. */
  public String value() {
    return major + "." + minor;
  }

  @Override
  public int compareTo(ProtocolVersion other) {
    return major != other.major
        ? Integer.compare(major, other.major)
        : Integer.compare(minor, other.minor);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProtocolVersion that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * major + minor;
  }

  /** Returns the spelling on the wire. */
  @Override
  public String toString() {
    return value();
  }
}
