package dev.aguiwire.conformance;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The findings that a team has decided to live with, for each recording, so that a {@linkplain
 * Checker#withBaseline checker} reports only new ones.
 *
 * <p>An entry counts the findings of one rule at one member, wherever in the recording they are.
 * Recordings are named by their paths from the baseline file's folder. Instances are immutable.
 *
 * @since 1.1
 */
public final class Baseline {
  private static final int VERSION = 1;
  private static final Pattern NO_FILE = Pattern.compile("-|\\(.*\\)|(?i)https?://.*");

  private final Path folder;
  private final JsonObject recordings;

  private Baseline(Path folder, JsonObject recordings) {
    this.folder = folder;
    this.recordings = recordings;
  }

  /** Returns a baseline with no entries, which is to be saved in the given file. */
  public static Baseline empty(Path file) {
    return new Baseline(file.toAbsolutePath().resolve("..").normalize(), JsonObject.EMPTY);
  }

  /**
   * Reads a baseline file.
   *
   * @throws UncheckedIOException if it cannot be read
   * @throws AgUiException if it is no baseline, or one of a later version
   */
  public static Baseline read(Path file) {
    try {
      JsonValue json = AgUiJson.tolerant().decode(Files.readAllBytes(file), JsonValue.class);
      return new Baseline(empty(file).folder, recordingsIn(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (AgUiException e) {
      throw new AgUiException(file + ": cannot be read as a baseline: " + e.getMessage(), e);
    }
  }

  private static JsonObject recordingsIn(JsonValue json) {
    if (!(json instanceof JsonObject file && file.get("version") instanceof JsonNumber version)) {
      throw new AgUiException("expected an object with a number at /version");
    }
    if (!version.equals(JsonNumber.of(VERSION))) {
      throw new AgUiException("it has version " + version + ", and this release reads " + VERSION);
    }
    if (!(file.get("recordings") instanceof JsonObject recordings)) {
      throw new AgUiException("expected an object at /recordings");
    }
    recordings.forEach(Baseline::counts);
    return recordings;
  }

  private static Map<String, Long> counts(String recording, JsonValue entries) {
    if (!(entries instanceof JsonObject members)) {
      throw new AgUiException("expected an object of counts for " + Text.quote(recording));
    }
    Map<String, Long> counts = new HashMap<>();
    members.forEach(
        (entry, count) -> {
          if (!(count instanceof JsonNumber n && n.isLong() && n.longValueExact() >= 0)) {
            throw new AgUiException(
                "expected a count for " + Text.quote(entry) + " in " + Text.quote(recording));
          }
          counts.put(entry, n.longValueExact());
        });
    return counts;
  }

  /** Returns a copy that lists this report's findings, in place of any for its recording. */
  public Baseline with(Report report) {
    JsonObject.Builder entries = JsonObject.builder();
    Map<String, Long> counts = new TreeMap<>(report.result().fingerprints());
    counts.forEach(entries::put);
    String name = nameOf(report.source());
    return new Baseline(
        folder,
        counts.isEmpty() ? recordings.without(name) : recordings.with(name, entries.build()));
  }

  /** Returns the recordings that have entries but whose files are gone. */
  public List<String> missingFiles() {
    return recordings.members().keySet().stream()
        .filter(name -> !NO_FILE.matcher(name).matches() && !exists(name))
        .filter(name -> !exists(name.replaceFirst("#\\d+$", "")))
        .sorted()
        .toList();
  }

  private boolean exists(String name) {
    return new File(folder.toFile(), name).exists();
  }

  /** Returns the text of the baseline's file, sorted so that it changes little between versions. */
  public String toJson() {
    JsonObject sorted = JsonObject.of(new TreeMap<>(recordings.members()));
    return PrettyJson.text(JsonObject.EMPTY.with("version", VERSION).with("recordings", sorted))
        + "\n";
  }

  Map<String, Long> entriesOf(String source) {
    JsonValue entries = recordings.get(nameOf(requireNonNull(source, "source")));
    return entries == null ? Map.of() : counts(source, entries);
  }

  private String nameOf(String source) {
    try {
      return NO_FILE.matcher(source).matches()
          ? source
          : folder
              .relativize(Path.of(source).toAbsolutePath().normalize())
              .toString()
              .replace(File.separatorChar, '/');
    } catch (IllegalArgumentException noPathFromHere) {
      return source;
    }
  }
}
