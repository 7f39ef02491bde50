package dev.aguiwire.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under {@code docs}, as the tests read them. */
final class Manual {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");

  private static final Pattern EXCERPT = Pattern.compile("<!-- from (\\S+) -->\\n\\z");

  private Manual() {}

  /**
   * A code block, with the {@code text} block right after it as its output, or null. A block that
   * follows a comment {@code from FILE} is an excerpt of that file.
   */
  record Example(Path page, int line, String language, String code, String output, Path excerptOf) {
    @Override
    public String toString() {
      return page + ":" + line;
    }
  }

  static List<Path> pages() {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md"), Path.of("conformance-fixtures", "README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String text(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String prose(Path page) {
    return FENCE.matcher(text(page)).replaceAll("");
  }

  static List<Example> examples(String language) {
    List<Example> examples = new ArrayList<>();
    for (Path page : pages()) {
      String text = text(page);
      for (Matcher block = FENCE.matcher(text); block.find(); ) {
        if (block.group(1).equals(language)) {
          Matcher next = FENCE.matcher(text.substring(block.end()).stripLeading());
          String output = next.lookingAt() && next.group(1).equals("text") ? next.group(2) : null;
          int line = (int) text.substring(0, block.start()).lines().count() + 1;
          Matcher from = EXCERPT.matcher(text).region(0, block.start());
          Path excerptOf = from.find() ? Path.of(from.group(1)) : null;
          examples.add(new Example(page, line, language, block.group(2), output, excerptOf));
        }
      }
    }
    return examples;
  }
}
