package dev.aguiwire.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.project.Manual.Example;
import dev.aguiwire.testing.PublicApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs each Java block of the manual. A block is statements or one class, after any
 * imports; our packages and the JDK's common ones are imported for it.
 */
class ManualTest {
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:public )?(?:final )?class (\\w+)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
  private static final List<String> JDK =
      List.of("java.io", "java.net", "java.nio.file", "java.time", "java.util");

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> everyJavaExampleRunsAndPrintsWhatItsPageSays() throws IOException {
    List<Example> examples =
        Manual.examples("java").stream().filter(example -> example.excerptOf() == null).toList();
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    for (Example example : examples) {
      Path source = folder.resolve(className(example).replace('.', '/') + ".java");
      Files.createDirectories(source.getParent());
      arguments.add(Files.writeString(source, source(example)).toString());
    }
    var messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).as("%s", messages.toString(UTF_8)).isZero();

    var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    return examples.stream()
        .map(
            example ->
                dynamicTest(
                    example.toString(),
                    () -> check(example, loader.loadClass(className(example)))));
  }

  /** An example that needs a framework is compiled and run by the project that has it. */
  @Test
  void everyExcerptIsInATestedProject() {
    assertThat(Manual.examples("java"))
        .filteredOn(example -> example.excerptOf() != null)
        .isNotEmpty()
        .allSatisfy(
            example -> {
              assertThat(example.excerptOf()).startsWith(Path.of("src", "it"));
              assertThat(Manual.text(example.excerptOf()).lines().map(String::strip))
                  .as("%s", example)
                  .containsSequence(example.code().lines().map(String::strip).toList());
            });
  }

  private static String packageName(Example example) {
    return example.toString().replaceAll("\\W", "_");
  }

  private static String className(Example example) {
    Matcher declared = CLASS.matcher(example.code());
    return packageName(example) + "." + (declared.find() ? declared.group(1) : "Statements");
  }

  private static String source(Example example) {
    String head =
        Stream.concat(PublicApi.packages().stream(), JDK.stream())
            .map(name -> "import " + name + ".*;")
            .collect(joining(" ", "package " + packageName(example) + "; ", "\n"));
    if (CLASS.matcher(example.code()).find()) {
      return head + example.code();
    }
    String imports =
        example.code().lines().filter(line -> line.startsWith("import ")).collect(joining("\n"));
    String body =
        example.code().lines().filter(line -> !line.startsWith("import ")).collect(joining("\n"));
    return head
        + imports
        + "class Statements { public static void main(String[] args) throws Exception {\n"
        + body
        + "\n}}";
  }

  private static void check(Example example, Class<?> compiled) {
    PrintStream console = System.out;
    var printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      assertTimeoutPreemptively(Duration.ofMinutes(1), () -> run(compiled), example.toString());
    } finally {
      System.setOut(console);
    }
    if (example.output() != null) {
      assertThat(printed.toString(UTF_8).strip())
          .as("%s", example)
          .isEqualToNormalizingNewlines(example.output().strip());
    }
  }

  /** Calls the main method, or the JUnit methods of an example that is a test. */
  private static void run(Class<?> example) throws Throwable {
    int ran = 0;
    for (Method method : example.getDeclaredMethods()) {
      method.setAccessible(true);
      if (method.getName().equals("main")) {
        method.invoke(null, (Object) new String[0]);
        ran++;
      } else if (method.isAnnotationPresent(Test.class)
          || method.isAnnotationPresent(TestFactory.class)) {
        var constructor = example.getDeclaredConstructor();
        constructor.setAccessible(true);
        if (method.invoke(constructor.newInstance()) instanceof Stream<?> nodes) {
          try (nodes) {
            runAll(nodes);
          }
        }
        ran++;
      }
    }
    assertThat(ran).as("methods to run in %s", example).isPositive();
  }

  private static void runAll(Stream<?> nodes) throws Throwable {
    for (DynamicNode node : nodes.map(DynamicNode.class::cast).toList()) {
      if (node instanceof DynamicContainer container) {
        runAll(container.getChildren());
      } else {
        ((DynamicTest) node).getExecutable().execute();
      }
    }
  }

  @Test
  void everyLinkWithinTheProjectLeadsSomewhere() {
    List<String> broken = new ArrayList<>();
    for (Path page : Manual.pages()) {
      for (Matcher link = LINK.matcher(Manual.prose(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page + " " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) {
    return Manual.prose(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  @Test
  void theReadmeListsEveryPage() {
    String readme = Manual.text(Path.of("README.md"));

    assertThat(Manual.pages().stream().skip(1))
        .allSatisfy(
            page -> assertThat(readme).contains("(" + page.toString().replace('\\', '/') + ")"));
  }
}
