package dev.aguiwire.http.internal.server;

import dev.aguiwire.http.internal.client.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Times the blocking calls of one exchange. The JDK's server has no socket time-outs, but its
 * channels close when the thread that waits on them is interrupted.
 */
public final class StallWatch {
  /** A large event is written in slices, so that a slow reader is seen to make progress. */
  private static final int SLICE_BYTES = 16 * 1024;

  interface Transfer {
    void run() throws IOException;
  }

  private @Nullable Thread waiting;
  private long since;

  public synchronized void begin() {
    waiting = Thread.currentThread();
    since = System.nanoTime();
  }

  public synchronized void end() {
    waiting = null;
  }

  public synchronized void interruptIfStalled(long nanos) {
    if (waiting != null && System.nanoTime() - since >= nanos) {
      waiting.interrupt();
    }
  }

  void run(Transfer transfer) throws IOException {
    begin();
    try {
      transfer.run();
    } finally {
      end();
    }
  }

  InputStream guard(InputStream source) {
    return new BlockInputStream() {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        begin();
        try {
          return source.read(buffer, offset, length);
        } finally {
          end();
        }
      }
    };
  }

  OutputStream guard(OutputStream target) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        run(() -> target.write(value));
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += SLICE_BYTES) {
          int start = done;
          run(() -> target.write(bytes, offset + start, Math.min(SLICE_BYTES, length - start)));
        }
      }

      @Override
      public void flush() throws IOException {
        run(target::flush);
      }
    };
  }
}
