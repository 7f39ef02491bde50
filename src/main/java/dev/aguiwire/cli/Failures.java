package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.conformance.internal.recording.NotARecordingException;
import dev.aguiwire.stream.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Turns whatever was thrown into one line for the user and an exit status. */
final class Failures {
  private Failures() {}

  static int status(Throwable failure) {
    if (failure instanceof CommandException command) {
      return command.status();
    }
    boolean malformed =
        failure instanceof NotARecordingException
            || failure instanceof DecodingException
            || failure.getCause() instanceof DecodingException
            || failure.getCause() instanceof InvalidInputException;
    return malformed ? ExitStatus.FAULT : ExitStatus.TROUBLE;
  }

  static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause());
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or folder";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (failure instanceof NotDirectoryException file) {
      return file.getFile() + ": not a folder";
    }
    if (failure instanceof InvalidPathException path && isBeyondLocale(path.getInput())) {
      return path.getInput()
          + ": the name is not ASCII, and Java cannot open it in this locale; run with LC_ALL=C.UTF-8";
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory; give the JVM more, as with JAVA_OPTS=-Xmx2g";
    }
    if (failure instanceof AgUiException
        || failure instanceof IOException
        || failure instanceof InvalidPathException) {
      return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
    return "internal error: " + failure + "; run again with --stack-trace and report it";
  }

  /** Java puts U+FFFD for each byte of a name that the locale has no character for. */
  private static boolean isBeyondLocale(String name) {
    return name.indexOf('\uFFFD') >= 0;
  }

  /** Describes a failure to read {@code source}, and names the source once. */
  static String describe(String source, Throwable failure) {
    return source + ": " + reason(source, failure);
  }

  /** Describes a failure to read {@code source}, for a place that names the source already. */
  static String reason(String source, Throwable failure) {
    String text = describe(failure);
    return text.startsWith(source + ": ") ? text.substring(source.length() + 2) : text;
  }
}
