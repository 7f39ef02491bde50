package dev.aguiwire.kit;

import dev.aguiwire.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves the exchanges behind findings, each under its scenario's id. */
public final class SavedExchanges {
  private final boolean everyFinding;
  private @Nullable Path folder;

  /**
   * Saves the exchange of every finding in the folder. Without a folder it saves only those of
   * errors that no command repeats, in a temporary one.
   */
  public SavedExchanges(@Nullable Path folder) throws IOException {
    this.everyFinding = folder != null;
    this.folder = folder == null ? null : Files.createDirectories(folder);
  }

  /** Returns the result with the places where its exchanges are. */
  public ScenarioResult save(ScenarioResult result) throws IOException {
    IdentityHashMap<Reproduction, Path> written = new IdentityHashMap<>();
    List<ScenarioFinding> findings = new ArrayList<>();
    for (ScenarioFinding finding : result.findings()) {
      Reproduction exchange = finding.reproduction();
      boolean needed = finding.isError() && !result.known() && !exchange.commandSuffices();
      if (exchange.files().isEmpty() || !(everyFinding || needed)) {
        findings.add(finding);
        continue;
      }
      Path file = written.get(exchange);
      if (file == null) {
        file = write(result.id() + (written.isEmpty() ? "" : "-" + (written.size() + 1)), exchange);
        written.put(exchange, file);
      }
      findings.add(finding.savedAt(file));
    }
    return result.with(findings, result.known());
  }

  private Path write(String name, Reproduction exchange) throws IOException {
    Path target = folder == null ? Files.createTempDirectory("agui-test-") : folder;
    folder = target;
    for (Map.Entry<String, byte[]> file : exchange.files().entrySet()) {
      AtomicFile.write(target.resolve(name + file.getKey()), out -> out.write(file.getValue()));
    }
    return target.resolve(name + exchange.files().keySet().iterator().next());
  }
}
