package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.kit.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The scenarios of {@code agui test client}. */
public final class ClientScenarios {
  private ClientScenarios() {}

  /** Returns every scenario, in the order in which they run. */
  public static List<Scenario<ClientUnderTest>> all() {
    try (InputStream in = ClientScenarios.class.getResourceAsStream("scenarios.txt")) {
      String text = new String(requireNonNull(in, "scenarios.txt").readAllBytes(), UTF_8);
      return Stream.of(text.split("\n\n", -1))
          .filter(section -> section.startsWith("["))
          .map(section -> scenario(ClientScript.parse(section)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Scenario<ClientUnderTest> scenario(ClientScript script) {
    return new Scenario<>(
        script.id(),
        script.description(),
        List.of(script.rule()),
        script.turns().size(),
        (client, seen) -> client.play(script, seen));
  }
}
