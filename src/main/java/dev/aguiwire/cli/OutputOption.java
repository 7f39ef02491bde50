package dev.aguiwire.cli;

import dev.aguiwire.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -o} flag of a command that otherwise writes to standard output. */
final class OutputOption {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = 600,
      description = "Write to FILE, which is replaced only once all is written.")
  private @Nullable Path file;

  boolean isFile() {
    return file != null && !file.toString().equals("-");
  }

  /** Tells whether what is written should be coloured. */
  boolean colour(Terminal terminal) {
    return !isFile() && terminal.colour();
  }

  void write(Terminal terminal, AtomicFile.Content content) throws IOException {
    if (file != null && isFile()) {
      AtomicFile.write(file, content);
    } else {
      content.writeTo(terminal.out());
      terminal.out().flush();
    }
  }
}
