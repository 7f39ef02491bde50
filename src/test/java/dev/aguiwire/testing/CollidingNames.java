package dev.aguiwire.testing;

/** Different strings that all have one hash code. */
public final class CollidingNames {
  private static final int BITS = 18;

  private CollidingNames() {}

  /** Returns the name for a number below 262,144. */
  public static String name(int number) {
    StringBuilder name = new StringBuilder();
    for (int bit = 0; bit < BITS; bit++) {
      name.append(((number >> bit) & 1) == 0 ? "Aa" : "BB");
    }
    return name.toString();
  }
}
