package dev.aguiwire.proxy;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.RecordingFolder;
import dev.aguiwire.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of numbered exchanges. Numbers go on from those that it has: nothing is replaced. */
final class ExchangeFolder {
  private static final Pattern NUMBERED = Pattern.compile("(\\d{1,15})\\..*");

  private final Path folder;
  private long last;

  ExchangeFolder(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new NotDirectoryException(folder.toString());
    }
    this.folder = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    if (!Files.isWritable(folder)) {
      throw new AccessDeniedException(folder.toString());
    }
    try (Stream<Path> files = Files.list(folder)) {
      last =
          files
              .map(file -> NUMBERED.matcher(String.valueOf(file.getFileName())))
              .filter(Matcher::matches)
              .mapToLong(name -> Long.parseLong(name.group(1)))
              .max()
              .orElse(0);
    }
  }

  /** Saves a request under the next number, and returns the name for its answer as SSE. */
  Path save(byte[] request) throws IOException {
    Path stream = claim();
    AtomicFile.write(RecordingFolder.requestFile(stream), out -> out.write(request));
    return stream;
  }

  /** Returns the name for an answer in a format, given its name as SSE. */
  static Path nameFor(WireFormat format, Path sse) {
    return format.equals(WireFormat.PROTOBUF)
        ? Path.of(sse.toString().replaceFirst("sse$", "pb"))
        : sse;
  }

  private synchronized Path claim() throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    while (true) {
      Path stream = folder.resolve(String.format(Locale.ROOT, "%04d.sse", ++last));
      try {
        Files.createFile(RecordingFolder.requestFile(stream));
        return stream;
      } catch (FileAlreadyExistsException taken) {
        // Another proxy saves here too.
      }
    }
  }
}
