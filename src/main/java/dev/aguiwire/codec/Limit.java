package dev.aguiwire.codec;

import java.util.ArrayList;
import java.util.List;

/**
 * One of the bounds in a set of {@link Limits}. The constants are the only instances, and later
 * releases may add more.
 */
public final class Limit {
  private static final List<Limit> DECLARED = new ArrayList<>();

  /** The bytes of one event or JSON document, without its framing. */
  public static final Limit FRAME_BYTES =
      new Limit(
          "--max-frame-bytes", "withMaxFrameBytes", 64 << 20, "bytes in one event or document");

  /** The levels of objects and arrays in one event or document, itself included. */
  public static final Limit NESTING_DEPTH =
      new Limit("--max-depth", "withMaxDepth", 1_000, "levels of nested objects and arrays");

  /** The characters of one JSON number. */
  public static final Limit NUMBER_LENGTH =
      new Limit("--max-number-length", "withMaxNumberLength", 1_000, "characters in one number");

  /** The messages, tool calls, steps and subagents that are open at one time. */
  public static final Limit OPEN_ITEMS =
      new Limit(
          "--max-open-items",
          "withMaxOpenItems",
          1_000_000,
          "messages, tool calls, steps and subagents open at once");

  /** The findings that the checker keeps for one recording. */
  public static final Limit FINDINGS =
      new Limit("--max-findings", "withMaxFindings", 10_000, "findings kept for one recording");

  /** How many times its compressed size gzip input may expand to. */
  public static final Limit GZIP_EXPANSION =
      new Limit(
          "--max-gzip-expansion",
          "withMaxGzipExpansion",
          500,
          "times its own size that gzip input may expand to");

  /** The characters of a state or an activity's content as compact JSON, escapes aside. */
  public static final Limit STATE_SIZE =
      new Limit("--max-state-size", "withMaxStateSize", 128 << 20, "characters in the state");

  /** The levels of objects and arrays in a state or an activity's content. */
  public static final Limit STATE_DEPTH =
      new Limit("--max-state-depth", "withMaxStateDepth", 1_000, "levels of nesting in the state");

  /** The bytes of one request body that an endpoint reads. */
  public static final Limit REQUEST_BYTES =
      new Limit(
          "--max-request-bytes", "withMaxRequestBytes", 64 << 20, "bytes in one request body");

  private final int index;
  private final String flag;
  private final String wither;
  private final int defaultValue;
  private final String description;

  private Limit(String flag, String wither, int defaultValue, String description) {
    this.index = DECLARED.size();
    this.flag = flag;
    this.wither = wither;
    this.defaultValue = defaultValue;
    this.description = description;
    DECLARED.add(this);
  }

  /** Returns every limit. */
  public static List<Limit> all() {
    return List.copyOf(DECLARED);
  }

  /** Returns the option of the {@code agui} command that sets it, such as {@code --max-depth}. */
  public String flag() {
    return flag;
  }

  /** Returns its value in {@link Limits#defaults()}. */
  public int defaultValue() {
    return defaultValue;
  }

  /** Returns what it counts, worded to follow a number: "characters in one number". */
  public String description() {
    return description;
  }

  int index() {
    return index;
  }

  String wither() {
    return wither;
  }

  /** Returns its name, such as {@code max-depth}. */
  @Override
  public String toString() {
    return flag.substring("--".length());
  }
}
