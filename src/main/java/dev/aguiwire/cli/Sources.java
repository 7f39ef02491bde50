package dev.aguiwire.cli;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.RecordingFolder;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Resolves a SOURCE argument: a file, a folder, or {@code -} for standard input. */
final class Sources {
  static final String STANDARD_INPUT = "-";

  private Sources() {}

  static boolean isUrl(String argument) {
    return argument.regionMatches(true, 0, "http://", 0, 7)
        || argument.regionMatches(true, 0, "https://", 0, 8);
  }

  static boolean isFolder(String argument) {
    return !argument.equals(STANDARD_INPUT) && Files.isDirectory(path(argument));
  }

  static void requireStandardInputAtMostOnce(List<String> arguments) {
    if (arguments.indexOf(STANDARD_INPUT) != arguments.lastIndexOf(STANDARD_INPUT)) {
      throw new CommandException("standard input (-) can be read only once");
    }
  }

  /** Returns every recording that the argument names, of which there is at least one. */
  static List<RecordingSource> all(String argument, Terminal terminal, Limits limits) {
    if (!isFolder(argument)) {
      return noted(named(argument, terminal, limits).splitOnce(), terminal);
    }
    List<Path> passedOver = new ArrayList<>();
    List<RecordingSource> found = RecordingFolder.find(path(argument), limits, passedOver::add);
    if (!passedOver.isEmpty()) {
      int others = passedOver.size() - 1;
      String rest =
          others == 0 ? ", which is no recording" : " and " + others + " more: no recordings";
      terminal.note("agui: passed over " + passedOver.get(0) + rest);
    }
    if (found.isEmpty()) {
      throw new CommandException(argument + ": the folder holds no recordings");
    }
    return noted(found, terminal);
  }

  /** Returns the one recording that the argument names; a folder must hold exactly one. */
  static RecordingSource one(String argument, Terminal terminal, Limits limits) {
    if (!isFolder(argument)) {
      return noted(List.of(named(argument, terminal, limits)), terminal).get(0);
    }
    List<RecordingSource> found = all(argument, terminal, limits);
    if (found.size() > 1) {
      throw new CommandException(
          argument + ": the folder holds " + found.size() + " recordings; name one of them");
    }
    return found.get(0);
  }

  private static RecordingSource named(String argument, Terminal terminal, Limits limits) {
    return argument.equals(STANDARD_INPUT)
        ? RecordingSource.ofStream(argument, terminal.in()).withLimits(limits)
        : RecordingSource.named(path(argument), limits).withName(argument);
  }

  /** Has each say on standard error what was unwrapped, once however often it is read. */
  private static List<RecordingSource> noted(List<RecordingSource> sources, Terminal terminal) {
    List<RecordingSource> noted = new ArrayList<>();
    for (RecordingSource source : sources) {
      Set<String> said = new HashSet<>();
      noted.add(
          source.withNotes(
              note -> {
                if (said.add(note)) {
                  terminal.note("agui: " + source.name() + ": " + note);
                }
              }));
    }
    return noted;
  }

  private static Path path(String argument) {
    if (isUrl(argument)) {
      throw new CommandException("this command reads no URL; save the stream with 'agui record'");
    }
    if (argument.isEmpty()) {
      throw new CommandException("a SOURCE is empty; is a shell variable unset?");
    }
    return Path.of(argument);
  }
}
