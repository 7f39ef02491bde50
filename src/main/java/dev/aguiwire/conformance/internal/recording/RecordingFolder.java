package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the recordings in a folder, in the order of their names, and the requests beside them. */
public final class RecordingFolder {
  private static final String REQUEST_SUFFIX = ".input.json";
  private static final String EXPECTED_SUFFIX = ".expected.json";

  /** A file with one of these names was meant for a recording, so it is never passed over. */
  private static final Set<String> RECORDING_EXTENSIONS = Set.of("sse", "jsonl", "ndjson", "pb");

  /**
   * An empty file with one of these is a capture that failed, not someone's {@code __init__.py}.
   */
  private static final Set<String> DATA_EXTENSIONS =
      Set.of("", "json", "har", "bin", "txt", "log", "out");

  private final Limits limits;
  private final Consumer<? super Path> passedOver;
  private final Set<Path> foldersSeen = new HashSet<>();
  private final List<RecordingSource> found = new ArrayList<>();

  private RecordingFolder(Limits limits, Consumer<? super Path> passedOver) {
    this.limits = limits;
    this.passedOver = passedOver;
  }

  /**
   * Returns the recordings in a file or under a folder.
   *
   * @param passedOver told of each file in a folder whose content is no recording
   */
  public static List<RecordingSource> find(
      Path start, Limits limits, Consumer<? super Path> passedOver) {
    if (!Files.isDirectory(start)) {
      return RecordingSource.named(start, limits).split();
    }
    RecordingFolder folder = new RecordingFolder(limits, passedOver);
    try {
      folder.walk(start);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(folder.found);
  }

  /** Returns where the request of {@code NAME.sse} or {@code NAME.sse.gz} is saved. */
  public static Path requestFile(Path recording) {
    return recording.resolveSibling(stem(unpacked(recording)) + REQUEST_SUFFIX);
  }

  /** Returns {@code NAME.input.json} for {@code NAME.sse} or {@code NAME.sse.gz}, if it exists. */
  static @Nullable Path requestBeside(Path file) {
    for (Path request :
        List.of(requestFile(file), file.resolveSibling(unpacked(file) + REQUEST_SUFFIX))) {
      if (Files.isRegularFile(request)) {
        return request;
      }
    }
    return null;
  }

  private void walk(Path folder) throws IOException {
    if (!foldersSeen.add(folder.toRealPath())) {
      return;
    }
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      for (Path entry : listing) {
        entries.add(entry);
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(entries);
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (name.startsWith(".") || name.equals("node_modules")) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        walk(entry);
      } else if (Files.isRegularFile(entry) && !accompaniesRecordings(name)) {
        take(entry, extension(unpacked(entry)));
      }
    }
  }

  private void take(Path file, String extension) throws IOException {
    RecordingSource source = RecordingSource.of(file).withLimits(limits);
    boolean meantAsRecording = RECORDING_EXTENSIONS.contains(extension);
    if (!meantAsRecording && Files.size(file) == 0 && !DATA_EXTENSIONS.contains(extension)) {
      passedOver.accept(file);
      return;
    }
    try (RecordingReader reader = source.open()) {
      // Source code and documents quote events without being recordings.
      if (reader.quotesEvents()
          && !meantAsRecording
          && !DATA_EXTENSIONS.contains(extension)
          && requestBeside(file) == null) {
        passedOver.accept(file);
      } else {
        found.addAll(source.parts(reader));
      }
    } catch (NotARecordingException e) {
      if (meantAsRecording || requestBeside(file) != null) {
        found.add(source);
      } else {
        passedOver.accept(file);
      }
    } catch (AgUiException | UncheckedIOException e) {
      // Whoever reads it meets the same failure, and reports it under the file's name.
      found.add(source);
    }
  }

  private static boolean accompaniesRecordings(String name) {
    return name.endsWith(REQUEST_SUFFIX) || name.endsWith(EXPECTED_SUFFIX) || name.endsWith(".md");
  }

  private static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot > 0 ? name.substring(0, dot) : name;
  }

  private static String unpacked(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".gz") ? stem(name) : name;
  }

  private static String extension(String unpacked) {
    int dot = unpacked.lastIndexOf('.');
    return dot > 0 ? unpacked.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }
}
