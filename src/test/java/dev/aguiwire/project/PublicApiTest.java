package dev.aguiwire.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.cli.Flags;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.testing.PublicApi;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Pins what callers depend on. A line is written so that any change which could break a caller
 * changes it: a record's whole header, an enum's constants, and all that an implementer must write.
 */
class PublicApiTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");

  /** What the next release adds. It moves into {@link #RELEASED} with that release. */
  private static final Path ADDED = Path.of("src/test/resources/unreleased-api.txt");

  @Test
  void whatWasReleasedIsStillThere() throws IOException {
    assertThat(released().stream().filter(notIn(signatures())))
        .as("released signatures that are gone or changed; keep them, and add new ones beside them")
        .isEmpty();
  }

  @Test
  void nothingBecomesPublicByAccident() throws IOException {
    List<String> added = signatures().stream().filter(notIn(released())).toList();
    if (Boolean.getBoolean("api.pin")) {
      Files.write(ADDED, added);
    }
    assertThat(added)
        .as("new signatures; hide them, or list them with: mvn test -Dtest=PublicApiTest -Dapi.pin")
        .containsExactlyElementsOf(Files.readAllLines(ADDED));
  }

  @Test
  void noSignatureNamesAnInternalType() {
    assertThat(signatures())
        .filteredOn(line -> line.matches(".*\\b(internal|cli)\\.[\\w.]*[A-Z].*"))
        .isEmpty();
  }

  private static Set<String> released() throws IOException {
    Set<String> lines = new TreeSet<>();
    try (var files = Files.newDirectoryStream(RELEASED, "api*.txt")) {
      for (Path file : files) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  private static Predicate<String> notIn(Set<String> lines) {
    return line -> !lines.contains(line);
  }

  private static Set<String> signatures() {
    Set<String> lines = new TreeSet<>();
    for (Class<?> type : PublicApi.types()) {
      describe(type)
          .map(
              line ->
                  (type.getName() + " " + line)
                      .replace("dev.aguiwire.", "")
                      .replaceAll("java\\.(lang|util)\\.(?=[A-Z])", ""))
          .forEach(lines::add);
    }
    Rule.all().forEach(rule -> lines.add("rule " + rule.id()));
    Flags.all().forEach(lines::add);
    return lines;
  }

  private static Stream<String> describe(Class<?> type) {
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .filter(parent -> parent != Object.class && parent != Record.class && isPublic(parent))
            .map(parent -> "is a " + parent.getTypeName());
    Stream<String> members =
        Stream.of(
                type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
            .flatMap(Stream::<Member>of)
            .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
            .filter(member -> !member.isSynthetic() && !isImplied(type, member))
            .map(PublicApiTest::signature);
    return Stream.of(Stream.of(header(type)), supertypes, members).flatMap(Function.identity());
  }

  private static boolean isPublic(Type type) {
    return !(type instanceof Class<?> plain) || Modifier.isPublic(plain.getModifiers());
  }

  private static String header(Class<?> type) {
    if (type.isRecord()) {
      return "record"
          + list(
              Stream.of(type.getRecordComponents())
                  .map(c -> c.getGenericType().getTypeName() + " " + c.getName()));
    } else if (type.isEnum()) {
      return "enum"
          + list(Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name()));
    } else if (type.isSealed()) {
      List<Class<?>> members = List.of(type.getPermittedSubclasses());
      // A family with a hidden member can grow; any other is switched over exhaustively.
      return members.stream().allMatch(PublicApiTest::isPublic) && !isInsideGrowingFamily(type)
          ? "sealed" + list(members.stream().map(Class::getSimpleName).sorted())
          : "sealed";
    } else if (type.isInterface()) {
      return "interface needing"
          + list(
              Stream.of(type.getMethods())
                  .filter(m -> Modifier.isAbstract(m.getModifiers()))
                  .map(PublicApiTest::signature)
                  .sorted());
    }
    return Modifier.isFinal(type.getModifiers()) ? "final class" : "class";
  }

  private static boolean isInsideGrowingFamily(Class<?> type) {
    return Stream.of(type.getInterfaces()).anyMatch(Class::isSealed);
  }

  /** Members that the header or {@code Object} already promises. */
  private static boolean isImplied(Class<?> type, Member member) {
    if (!(member instanceof Method method)) {
      return member instanceof Field field && field.isEnumConstant();
    }
    return List.of("equals", "hashCode", "toString").contains(method.getName())
        || (type.isRecord()
            && Stream.of(type.getRecordComponents()).anyMatch(c -> c.getAccessor().equals(method)));
  }

  private static String signature(Member member) {
    String kind = Modifier.isStatic(member.getModifiers()) ? "static " : "";
    if (member instanceof Field field) {
      return field.getName() + ": " + kind + field.getGenericType().getTypeName();
    }
    var executable = (Executable) member;
    String parameters =
        list(Stream.of(executable.getGenericParameterTypes()).map(Type::getTypeName));
    String thrown =
        Stream.of(executable.getGenericExceptionTypes())
            .map(e -> " throws " + e.getTypeName())
            .collect(joining());
    String rest = (executable.isVarArgs() ? " varargs" : "") + thrown;
    return member instanceof Method method
        ? method.getName()
            + parameters
            + ": "
            + kind
            + method.getGenericReturnType().getTypeName()
            + rest
        : "new" + parameters + rest;
  }

  private static String list(Stream<String> items) {
    return items.collect(joining(", ", "(", ")"));
  }
}
