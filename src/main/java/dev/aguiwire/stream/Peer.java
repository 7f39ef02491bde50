package dev.aguiwire.stream;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the other side is known to understand. A peer of unknown version is {@link #CURRENT}.
 *
 * <p>Before 1.0 the protocol had no version of its own, so older peers go by the version of the
 * official SDK that they were built with. Instances are immutable.
 */
public final class Peer {
  /** A peer that speaks 1.0 or later. Nothing is downgraded. */
  public static final Peer CURRENT = new Peer("1.0 or later", true, true, true);

  private static final Peer UNVERSIONED = new Peer("before 1.0", false, true, true);
  private static final Peer WITHOUT_SUBAGENTS = new Peer("0.0.57 or earlier", false, false, true);
  private static final Peer WITHOUT_PARTS = new Peer("0.0.39 or earlier", false, false, false);

  private final String era;
  final boolean readsVersion;
  final boolean readsSubagents;
  final boolean readsParts;

  private Peer(String era, boolean readsVersion, boolean readsSubagents, boolean readsParts) {
    this.era = era;
    this.readsVersion = readsVersion;
    this.readsSubagents = readsSubagents;
    this.readsParts = readsParts;
  }

  /**
   * The peer built with a version of the official SDK, such as {@code 0.0.57}. Before 1.0 an input
   * declares no version; up to 0.0.57 subagents are removed; up to 0.0.39 content is one string.
   *
   * @throws IllegalArgumentException if the version is not two or three numbers with dots between
   */
  public static Peer ofSdkVersion(String version) {
    Matcher numbers =
        Pattern.compile("(\\d{1,9})\\.(\\d{1,9})(?:\\.(\\d{1,9}))?(?:[-+].*)?").matcher(version);
    if (!numbers.matches()) {
      throw new IllegalArgumentException(
          "expected a version such as 0.0.57 but was " + quote(version));
    }
    int patch = Integer.parseInt(requireNonNullElse(numbers.group(3), "0"));
    if (Integer.parseInt(numbers.group(1)) > 0) {
      return CURRENT;
    } else if (Integer.parseInt(numbers.group(2)) > 0 || patch > 57) {
      return UNVERSIONED;
    }
    return patch > 39 ? WITHOUT_SUBAGENTS : WITHOUT_PARTS;
  }

  @Override
  public String toString() {
    return "Peer[" + era + "]";
  }
}
