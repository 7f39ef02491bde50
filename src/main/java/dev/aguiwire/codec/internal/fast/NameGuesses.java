package dev.aguiwire.codec.internal.fast;

import org.jspecify.annotations.Nullable;

/**
 * Guesses a member's name from the three before it. A producer's free JSON has the same shape event
 * after event, and checking a guess costs less than scanning a name and looking it up. A wrong
 * guess is harmless, and so is a spelling that another thread has yet to see, so there are no
 * locks.
 */
final class NameGuesses {
  private static final int SLOT_BITS = 12;
  private static final int BITS_FOR_A_NAME = 11;
  private static final @Nullable Name[] GUESSES = new Name[1 << SLOT_BITS];
  private static final TextCache NAMES = new TextCache(2048);

  /** A member's name. */
  static final class Name {
    final String text;

    private final int shortHash;

    /** The compact spelling up to the colon. It is made when the name has come a second time. */
    private @Nullable Literal spelling;

    private Name(String text) {
      this.text = text;
      this.shortHash = spread(text.hashCode()) >>> (Integer.SIZE - BITS_FOR_A_NAME);
    }

    /** Returns the context after this name, from which the oldest name has dropped out. */
    int contextAfter(int context) {
      return (context << BITS_FOR_A_NAME) | shortHash;
    }
  }

  private NameGuesses() {}

  /** Reads a member's name and the colon after it. */
  static Name read(JsonCursor json, int context) {
    int slot = spread(context) >>> (Integer.SIZE - SLOT_BITS);
    Name guess = GUESSES[slot];
    Literal spelling = guess == null ? null : guess.spelling;
    return guess != null && spelling != null && json.take(spelling) ? guess : learn(json, slot);
  }

  private static int spread(int hash) {
    return hash * 0x9E3779B9;
  }

  private static Name learn(JsonCursor json, int slot) {
    Name name = (Name) json.takeIfIn(NAMES, Name.class);
    if (name == null) {
      name = new Name(json.string());
      json.addLastStringTo(NAMES, name);
    } else {
      // Only plain text is in the cache, so it needs no escapes.
      if (name.spelling == null) {
        name.spelling = Literal.of('"' + name.text + "\":");
      }
      GUESSES[slot] = name;
    }
    json.expect(':');
    return name;
  }
}
