package dev.aguiwire.cli;

import java.util.Locale;

/** Small pieces of text for people. */
final class Words {
  static final String BOLD = "1";
  static final String RED = "31";
  static final String GREEN = "32";
  static final String YELLOW = "33";

  private static final int WIDTH = 80;

  private Words() {}

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String styled(String text, String style, boolean colour) {
    return colour ? "\u001B[" + style + "m" + text + "\u001B[0m" : text;
  }

  /** Breaks a paragraph at spaces. */
  static String wrap(String paragraph) {
    StringBuilder text = new StringBuilder(paragraph);
    int lineStart = 0;
    while (text.length() - lineStart > WIDTH) {
      int space = text.lastIndexOf(" ", lineStart + WIDTH);
      if (space < lineStart) {
        break;
      }
      text.setCharAt(space, '\n');
      lineStart = space + 1;
    }
    return text.toString();
  }
}
