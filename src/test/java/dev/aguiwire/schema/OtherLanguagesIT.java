package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.Programs;
import dev.aguiwire.testing.SchemaValidator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real code generators make usable types from the committed schemas. */
class OtherLanguagesIT {
  private static final Map<String, String> WRONG_EVENTS =
      Map.of(
          "missing.ts", "{type: 'RUN_STARTED', threadId: 't'}",
          "misspelt.ts", "{type: 'STEP_STARTED', stepName: 's', subagent_run_id: 'a'}",
          "mistyped.ts", "{type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 1}",
          "null.ts", "{type: 'RUN_FINISHED', threadId: 't', runId: 'r', result: null}",
          "unknown.ts", "{type: 'RUN_PAUSED'}");

  @TempDir Path folder;

  private static List<Event> validFixtures() {
    List<Event> events =
        Recording.find(Path.of("conformance-fixtures", "valid")).stream()
            .filter(recording -> !recording.isRequest())
            .flatMap(recording -> recording.events().stream())
            .toList();
    assertThat(events.stream().map(Event::type).distinct()).hasSize(31);
    return events;
  }

  @ParameterizedTest
  @ValueSource(strings = {"2020-12", "draft-07"})
  void typeScriptTypesAcceptTheValidFixturesAndNoWrongEvent(String dialect) throws IOException {
    List<Event> events = new ArrayList<>(validFixtures());
    events.addAll(Generators.sample(Generators.of(V1_1).events(), 5, 300));
    writeEvents("valid.ts", events.stream().map(AgUiJson.tolerant()::encode).toList());
    for (Map.Entry<String, String> wrong : WRONG_EVENTS.entrySet()) {
      writeEvents(wrong.getKey(), List.of(wrong.getValue()));
    }
    Path schema = CommittedSchemasTest.fileOf(SchemaDialect.of(dialect), V1_1);

    String errors =
        Programs.run(Programs.node("typescript-types.mjs", schema.toString(), folder.toString()))
            .successfulOutput();

    assertThat(
            errors
                .lines()
                .filter(line -> line.contains(": error "))
                .map(line -> line.split("\\(", 2)[0]))
        .as(errors)
        .containsExactlyInAnyOrderElementsOf(WRONG_EVENTS.keySet());
  }

  private void writeEvents(String file, List<String> events) throws IOException {
    String statements = events.stream().map(event -> "take(" + event + ");\n").collect(joining());
    Files.writeString(
        folder.resolve(file),
        "import type { AgUiEvent } from './ag-ui.js';\n"
            + "declare function take(event: AgUiEvent): void;\n"
            + statements);
  }

  @Test
  void modelsFromOpenApiGeneratorReadAndWriteTheValidFixtures() throws Exception {
    generateJavaClient();
    Path classes = compile(folder.resolve("src/main/java"));

    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      Class<?> union = loader.loadClass("org.openapitools.client.model.Event");
      var mapper =
          (ObjectMapper)
              loader
                  .loadClass("org.openapitools.client.ApiClient")
                  .getMethod("createDefaultObjectMapper")
                  .invoke(null);
      for (Event event : validFixtures()) {
        String json = AgUiJson.tolerant().encode(event);
        Object model = mapper.readValue(json, union);
        JsonValue written = JsonValue.parse(mapper.writeValueAsString(model));

        assertThat(union.getMethod("getActualInstance").invoke(model).getClass().getSimpleName())
            .isEqualTo(event.getClass().getSimpleName());
        assertThat(SchemaValidator.ours(V1_1).faults(event.getClass().getSimpleName(), written))
            .as(json)
            .isEmpty();
      }
    }
  }

  private void generateJavaClient() {
    Path document = CommittedSchemasTest.fileOf(SchemaDialect.OPENAPI, V1_1);
    Programs.run(
            Programs.java(
                "-XX:TieredStopAtLevel=1",
                "-jar",
                "target/tools/openapi-generator-cli.jar",
                "generate",
                "--generator-name=java",
                "--library=native",
                "--input-spec=" + document,
                "--output=" + folder,
                "--additional-properties=useJakartaEe=true,openApiNullable=false,containerDefaultToNull=true",
                "--global-property=modelTests=false,modelDocs=false,apiTests=false,apiDocs=false"))
        .successfulOutput();
  }

  private Path compile(Path sources) throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString()));
    try (Stream<Path> files = Files.walk(sources)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return classes;
  }
}
