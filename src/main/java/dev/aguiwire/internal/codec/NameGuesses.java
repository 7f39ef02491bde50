package dev.aguiwire.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * Guesses a member's name from the two before it. A producer's free JSON has the same shape event
 * after event, and checking a guess costs less than scanning a name and looking it up. Names are
 * immutable and a wrong guess is harmless, so threads share the table without locks.
 */
final class NameGuesses {
  private static final int SLOT_BITS = 12;
  private static final @Nullable Name[] GUESSES = new Name[1 << SLOT_BITS];

  /** A name that needs no escapes, with its compact spelling up to the colon. */
  static final class Name {
    final String text;
    final Literal spelling;

    private Name(String text) {
      this.text = text;
      this.spelling = Literal.of('"' + text + "\":");
    }
  }

  private static final @Nullable Name[] BY_TEXT = new Name[1 << SLOT_BITS];

  private NameGuesses() {}

  /** Returns the context after a name: 16 bits for it, and 16 for the one before. */
  static int after(int context, String name) {
    int hash = name.hashCode();
    return (context << Short.SIZE) | ((hash ^ (hash >>> Short.SIZE)) & 0xFFFF);
  }

  static @Nullable Name in(int context) {
    return GUESSES[slot(context)];
  }

  /** Notes which name came in a context. It must be ASCII that needs no escapes. */
  static void learn(int context, String text) {
    int slot = slot(text.hashCode());
    Name name = BY_TEXT[slot];
    if (name == null || !name.text.equals(text)) {
      name = new Name(text);
      BY_TEXT[slot] = name;
    }
    GUESSES[slot(context)] = name;
  }

  private static int slot(int hash) {
    return (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }
}
