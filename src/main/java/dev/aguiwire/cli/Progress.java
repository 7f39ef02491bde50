package dev.aguiwire.cli;

import dev.aguiwire.conformance.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Shows on a terminal how much has been read, once the work has taken long enough to wonder. */
final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = 400_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final double MEGABYTE = 1e6;

  private final Terminal terminal;
  private long nextDraw = System.nanoTime() + QUIET_NANOS;
  private long total;
  private boolean totalKnown = true;
  private long read;

  Progress(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Returns the recording, made to count towards this display if there is a terminal for it. */
  synchronized Recording watch(Recording recording) {
    if (!terminal.showsProgress()) {
      return recording;
    }
    Optional<Path> file = recording.path().filter(Files::isRegularFile);
    totalKnown &= file.isPresent();
    try {
      total += file.isPresent() ? Files.size(file.get()) : 0;
    } catch (IOException reportedByTheReader) {
      totalKnown = false;
    }
    return recording.withProgress(this::advance);
  }

  @Override
  public void close() {
    terminal.clearStatus();
  }

  private synchronized void advance(long bytes) {
    read += bytes;
    long now = System.nanoTime();
    if (now - nextDraw < 0) {
      return;
    }
    nextDraw = now + REDRAW_NANOS;
    String line = String.format(Locale.ROOT, "agui: read %.1f MB", read / MEGABYTE);
    if (totalKnown && total > 0) {
      long percent = Math.min(100, read * 100 / total);
      line += String.format(Locale.ROOT, " of %.1f MB (%d%%)", total / MEGABYTE, percent);
    }
    terminal.showStatus(line);
  }
}
