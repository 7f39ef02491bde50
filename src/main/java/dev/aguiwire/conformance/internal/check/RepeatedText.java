package dev.aguiwire.conformance.internal.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The deltas of one message, and the ways in which they may say the same thing twice. */
final class RepeatedText {
  /** Shorter text repeats by chance, as in "haha" or "very very". */
  static final int SHORTEST = 16;

  /** A longer message is not held, and so not judged. */
  static final int LONGEST = 1 << 16;

  private static final int FEWEST_DELTAS = 3;

  private final List<String> deltas = new ArrayList<>();
  private long length;

  void append(String delta) {
    length += delta.length();
    if (length <= LONGEST && !delta.isEmpty()) {
      deltas.add(delta);
    }
  }

  boolean sameAs(RepeatedText other) {
    if (length != other.length || !isJudged()) {
      return false;
    }
    return deltas.get(0).charAt(0) == other.deltas.get(0).charAt(0)
        && joined().equals(other.joined());
  }

  /** How the message repeats itself, or null if it does not. */
  @Nullable String repetition() {
    if (!isJudged()) {
      return null;
    } else if (eachExtendsTheLast()) {
      return "each delta holds all the text so far, and not only what is new";
    } else if (eachComesTwice()) {
      return "each delta is sent twice";
    }
    return secondHalfRepeatsFirst() ? "the whole text is sent a second time" : null;
  }

  private boolean isJudged() {
    return length >= SHORTEST && length <= LONGEST;
  }

  private boolean eachExtendsTheLast() {
    int last = deltas.size() - 1;
    for (int i = 0; i < last; i++) {
      if (!deltas.get(i + 1).startsWith(deltas.get(i))) {
        return false;
      }
    }
    return deltas.size() >= FEWEST_DELTAS
        && deltas.get(last).length() >= SHORTEST
        && deltas.get(1).length() > deltas.get(0).length()
        && deltas.get(last).length() > deltas.get(1).length();
  }

  private boolean eachComesTwice() {
    if (deltas.size() % 2 != 0 || deltas.size() < 2 * FEWEST_DELTAS) {
      return false;
    }
    for (int i = 0; i < deltas.size(); i += 2) {
      if (!deltas.get(i).equals(deltas.get(i + 1))) {
        return false;
      }
    }
    return !deltas.get(0).equals(deltas.get(2));
  }

  private boolean secondHalfRepeatsFirst() {
    int half = 0;
    int next = 0;
    while (2L * half < length) {
      half += deltas.get(next++).length();
    }
    if (2L * half != length
        || half < SHORTEST
        || deltas.get(next).charAt(0) != deltas.get(0).charAt(0)) {
      return false;
    }
    String text = joined();
    // A rule of dashes, or any other pattern, has its beginning more than twice.
    return text.regionMatches(0, text, half, half)
        && text.indexOf(text.substring(0, SHORTEST), 1) == half;
  }

  private String joined() {
    return String.join("", deltas);
  }
}
