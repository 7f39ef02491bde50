package dev.aguiwire.testing;

import dev.aguiwire.AgUiException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the module exports. */
public final class PublicApi {
  public static final Path SOURCES = Path.of("src", "main", "java");

  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

  private PublicApi() {}

  public static List<String> packages() {
    try {
      String descriptor = Files.readString(SOURCES.resolve("module-info.java"));
      return EXPORT.matcher(descriptor).results().map(match -> match.group(1)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the public types of the exported packages, nested ones included, by name. */
  public static List<Class<?>> types() {
    List<Class<?>> types = new ArrayList<>();
    for (String name : packages()) {
      try (Stream<Path> files = Files.list(SOURCES.resolve(name.replace('.', '/')))) {
        for (Path file : files.toList()) {
          String simple = file.getFileName().toString();
          if (simple.matches("\\w+\\.java")) {
            String binary = name + "." + simple.replace(".java", "");
            addIfPublic(Class.forName(binary, false, AgUiException.class.getClassLoader()), types);
          }
        }
      } catch (IOException | ClassNotFoundException e) {
        throw new AssertionError(e);
      }
    }
    types.sort(Comparator.comparing(Class::getName));
    return types;
  }

  private static void addIfPublic(Class<?> type, List<Class<?>> types) {
    if (Modifier.isPublic(type.getModifiers())) {
      types.add(type);
      Stream.of(type.getDeclaredClasses()).forEach(nested -> addIfPublic(nested, types));
    }
  }
}
