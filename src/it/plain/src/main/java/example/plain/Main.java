package example.plain;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.Schemas;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Uses each part of the library with nothing but what its one dependency brings. */
public final class Main {
  private Main() {}

  /** The argument names the system property that holds the path in use. */
  public static void main(String[] arguments) throws Exception {
    expect(
        List.of("agui-wire", "jackson-core", "jspecify", "swagger-annotations-jakarta"),
        jarsOn(System.getProperty(arguments[0])));

    Agent agent = run -> run.text("Hello");
    RunAgentInput request = RunAgentInput.of("t", "r", List.of());
    List<Event> events = new ArrayList<>();
    RunWriter.open(request, events::add).execute(agent);
    Conformance.assertConforms(events);
    for (Event event : events) {
      expect(event, AgUiJson.strict().decodeEvent(AgUiJson.strict().encode(event)));
    }

    try (AgentServer server = AgentEndpoint.of(AgentHost.of(agent)).serve(0)) {
      var answer = (AssistantMessage) AgentClient.of(server.uri()).run(request).messages().get(0);
      expect("Hello", answer.content());
    }

    expect(
        true,
        Schemas.text(SchemaDialect.OPENAPI, ProtocolVersion.V1_0).contains("RunFinishedEvent"));
    expect(true, protobufRefusal().contains("com.google.protobuf:protobuf-java"));
    System.out.println("agui-wire works on " + arguments[0]);
  }

  private static List<String> jarsOn(String path) {
    return Stream.of(path.split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar"))
        .map(entry -> Path.of(entry).getFileName().toString().replaceFirst("-\\d.*", ""))
        .sorted()
        .toList();
  }

  private static String protobufRefusal() {
    try {
      EventEncoder.of(WireFormat.PROTOBUF).encode(RunErrorEvent.of("boom"));
      return "";
    } catch (AgUiException e) {
      return e.getMessage();
    }
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("expected " + expected + " but was " + actual);
    }
  }
}
