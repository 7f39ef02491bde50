package dev.aguiwire.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.Samples.Sample;
import dev.aguiwire.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each recipe of the manual, with the real generator and compiler, and a program from {@code
 * src/test/recipes} that uses the models.
 */
class RecipesIT {
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";
  private static final Path DEBIANS_CRATES = Path.of("/usr/share/cargo/registry");
  private static final Pattern FRACTION =
      Pattern.compile("\\d\\.\\d+([eE][-+]?\\d)?|\\d[eE][-+]?\\d");
  private static final Sample MISTYPED =
      Sample.event("{\"type\":\"TEXT_MESSAGE_CONTENT\",\"messageId\":\"m\",\"delta\":{}}");
  private static final Sample UNKNOWN_TYPE = Sample.event("{\"type\":\"RUN_PAUSED\"}");

  private static final List<Sample> valid = new ArrayList<>();

  @TempDir Path folder;

  @BeforeEach
  void readTheSamples() throws IOException {
    if (valid.isEmpty()) {
      Stream.of(Samples.official(), Samples.recorded(), Samples.freeJson(), Samples.fullAndEmpty())
          .forEach(valid::addAll);
    }
  }

  @Test
  void go() throws IOException {
    generate("go", folder.resolve("models"));
    ProcessBuilder build = inFolder("go", "build", "-buildvcs=false", "-o", "main", ".");
    build.environment().put("GOPROXY", "off");
    succeed(build);
    ProcessBuilder program = inFolder(folder.resolve("main").toString());

    checkModels(program, UnaryOperator.identity());
    assertThat(answerTo(program, UNKNOWN_TYPE)).hasToString("{\"member\":null}");
  }

  @Test
  void rust() throws IOException {
    generate("rust", folder);
    Path built = Path.of("target", "tools", "rust").toAbsolutePath();
    ProcessBuilder build = inFolder("cargo", "build", "--quiet", "--target-dir", built.toString());
    if (Files.isDirectory(DEBIANS_CRATES)) {
      String source = "source.debian.directory='" + DEBIANS_CRATES + "'";
      String choice = "source.crates-io.replace-with='debian'";
      build.command().addAll(List.of("--offline", "--config", source, "--config", choice));
    }
    succeed(build);
    ProcessBuilder program = inFolder(built.resolve("debug/recipe").toString());

    checkModels(program, UnaryOperator.identity());
    assertThat(answerTo(program, UNKNOWN_TYPE).members())
        .containsEntry("member", JsonString.of("Unknown"))
        .containsEntry("json", UNKNOWN_TYPE.json());
  }

  @Test
  void python() throws IOException {
    String python = System.getenv("AGUI_PYTHON");
    String need = "AGUI_PYTHON names a Python with pydantic 2.11 or later";
    assumeTrue(python != null || System.getenv("CI") != null, need);
    assertThat(python).as(need).isNotNull();
    generate("python", folder);
    ProcessBuilder program = inFolder(python, "-W", "error", "main.py");

    checkModels(program, UnaryOperator.identity());
    assertThat(answerTo(program, UNKNOWN_TYPE).members()).containsKey("error");
  }

  @Test
  void java() throws IOException {
    generate("java", folder);
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
    String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    var build = new ProcessBuilder(javac, "-J" + QUICK_JVM, "-proc:none", "-encoding", "UTF-8");
    build.command().addAll(List.of("-cp", classPath, "-d", folder.toString()));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(f -> f.endsWith(".java")).forEach(build.command()::add);
    }
    succeed(build);
    ProcessBuilder program = Programs.java(QUICK_JVM, "-cp", classPath, "Main");

    checkModels(program, UnaryOperator.identity());
    assertThat(answerTo(program, UNKNOWN_TYPE).members()).containsKey("error");
  }

  @Test
  void kotlin() throws IOException {
    generate("kotlin", folder);
    ProcessBuilder build = inFolder("mvn", "--batch-mode", "--quiet");
    build.environment().merge("MAVEN_OPTS", QUICK_JVM, (theirs, ours) -> theirs + " " + ours);
    succeed(build);
    String classPath = "target/classes" + File.pathSeparator + "target/dependency/*";
    ProcessBuilder program =
        Programs.java(QUICK_JVM, "-cp", classPath, "MainKt").directory(folder.toFile());

    checkModels(program, json -> JsonValue.parse(json.toString().replace(",\"later\":1", "")));
    assertThat(answerTo(program, UNKNOWN_TYPE).members()).containsKey("error");
  }

  /** Types are gone at run time, so it is the compiler that reads each sample as its type. */
  @Test
  void typeScript() throws IOException {
    copyProgram("typescript");
    String arguments =
        "schemas/1.0/openapi.open.json --root-types --root-types-no-schema-prefix -o";
    assertInManual("npx openapi-typescript " + arguments + " ag-ui.ts");
    ProcessBuilder generator = SchemaTools.command("openapi-typescript", arguments.split(" ", -1));
    generator.command().add(folder.resolve("ag-ui.ts").toString());
    succeed(generator);
    List<Sample> samples =
        Stream.of(valid, Samples.withUnknownMembers()).flatMap(List::stream).toList();
    Files.writeString(
        folder.resolve("samples.ts"),
        "import type * as agui from './ag-ui';\n"
            + "declare function take<T>(value: T): void;\n"
            + samples.stream().map(RecipesIT::statement).collect(joining())
            + Stream.of(MISTYPED, UNKNOWN_TYPE)
                .map(wrong -> "// @ts-expect-error\n" + statement(wrong))
                .collect(joining()));
    succeed(SchemaTools.command("tsc").directory(folder.toFile()));
    ProcessBuilder program = inFolder("node", "main.cjs");
    if (succeed(inFolder("node", "-p", "typeof JSON.rawJSON")).contains("undefined")) {
      program.command().add(1, "--harmony-json-parse-with-source"); // Node 20
    }

    checkWrittenBack(samples, answers(program, samples), UnaryOperator.identity());
  }

  private static String statement(Sample sample) {
    return "take<agui." + sample.definition() + ">(" + sample.json() + ");\n";
  }

  /** The function says what is left of an event with unknown members, once it is written back. */
  private static void checkModels(ProcessBuilder program, UnaryOperator<JsonValue> kept) {
    List<JsonObject> answers = answers(program, valid);
    checkWrittenBack(valid, answers, UnaryOperator.identity());
    for (int i = 0; i < valid.size(); i++) {
      if (valid.get(i).isEvent()) {
        assertThat(answers.get(i).get("member"))
            .isEqualTo(JsonString.of(decode(valid.get(i)).getClass().getSimpleName()));
      }
    }
    List<Sample> newer = Samples.withUnknownMembers();
    checkWrittenBack(newer, answers(program, newer), kept);
    assertThat(answerTo(program, MISTYPED).members()).containsKey("error");
  }

  private static void checkWrittenBack(
      List<Sample> samples, List<JsonObject> answers, UnaryOperator<JsonValue> kept) {
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      JsonObject answer = answers.get(i);
      if (answer.has("error")
          || !kept.apply(sample.json()).equals(answer.get("json"))
          || fractions(answer.get("json")) > fractions(sample.json())
          || !pick(sample).equals(answer.find("/picked").orElse(JsonNull.INSTANCE))) {
        faults.add(sample + " gave " + answer);
      }
    }
    assertThat(faults).isEmpty();
  }

  /** Numbers are equal by value, but a model that turns 3 into 3.0 has changed its type. */
  private static long fractions(JsonValue json) {
    return FRACTION.matcher(json.toString()).results().count();
  }

  private static JsonValue pick(Sample sample) {
    Event event = sample.isEvent() ? decode(sample) : null;
    if (event instanceof TextMessageContentEvent content) {
      return JsonString.of(content.delta());
    } else if (event instanceof RunFinishedEvent finished
        && finished.outcome() instanceof RunFinishedInterruptOutcome outcome) {
      return JsonString.of(outcome.interrupts().get(0).id().toString());
    }
    return JsonNull.INSTANCE;
  }

  private static Event decode(Sample sample) {
    return AgUiJson.tolerant().decodeEvent(sample.json().toString());
  }

  private static JsonObject answerTo(ProcessBuilder program, Sample sample) {
    return answers(program, List.of(sample)).get(0);
  }

  private static List<JsonObject> answers(ProcessBuilder program, List<Sample> samples) {
    String input =
        samples.stream().map(s -> s.definition() + "\t" + s.json() + "\n").collect(joining());
    String output = Programs.run(program, input).successfulOutput();
    List<JsonObject> answers =
        output.lines().map(line -> (JsonObject) JsonValue.parse(line)).toList();
    assertThat(answers).hasSameSizeAs(samples);
    return answers;
  }

  private void generate(String language, Path output) throws IOException {
    copyProgram(language);
    String settings = "schemas/generators/" + language + ".yaml";
    assertInManual("generate -c " + settings + " -o DIR");
    String jar = "target/tools/openapi-generator-cli.jar";
    succeed(
        Programs.java(QUICK_JVM, "-jar", jar, "generate", "-c", settings, "-o", output.toString()));
  }

  private void copyProgram(String language) throws IOException {
    Path source = Path.of("src", "test", "recipes", language);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(source.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private static void assertInManual(String command) throws IOException {
    assertThat(Files.readString(Path.of("docs", "schemas.md"))).contains(command);
  }

  private ProcessBuilder inFolder(String... command) {
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  private static String succeed(ProcessBuilder program) {
    return Programs.run(program).successfulOutput();
  }
}
