package dev.aguiwire.proxy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The file of one answer, which is {@code FILE.partial} until the answer proves whole. A failure to
 * write is said once, and stops neither the exchange nor its check.
 */
final class SavedStream {
  private final Path file;
  private final Path partial;
  private final Consumer<String> notes;
  private @Nullable OutputStream out;

  SavedStream(Path file, Consumer<String> notes) {
    this.file = file;
    this.partial = Path.of(file + ".partial");
    this.notes = notes;
    try {
      out = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      fail(e);
    }
  }

  void write(byte[] block, int count) {
    try {
      if (out != null) {
        out.write(block, 0, count);
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  /**
   * Closes the file.
   *
   * @param whyPartial null if the answer is whole
   */
  void end(@Nullable String whyPartial) {
    try {
      if (out != null) {
        out.close();
        if (whyPartial == null) {
          Files.move(partial, file);
        } else {
          notes.accept(whyPartial + "; saved what had arrived as " + partial);
        }
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private void fail(IOException failure) {
    notes.accept("cannot save " + file + ": " + failure);
    try (OutputStream broken = out) {
      out = null;
    } catch (IOException sameCause) {
      // The user has been told.
    }
  }
}
