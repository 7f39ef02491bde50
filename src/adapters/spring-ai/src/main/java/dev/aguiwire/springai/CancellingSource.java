package dev.aguiwire.springai;

import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;
import okhttp3.Call;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Source;

/**
 * A body that one thread may close while another reads it, as Spring AI does on a cancellation.
 * OkHttp's own then throws and leaves the connection open, so that the model writes on.
 */
final class CancellingSource extends ForwardingSource {
  private final Call call;
  private final ReentrantLock inUse = new ReentrantLock();
  private volatile boolean closed;

  CancellingSource(Source body, Call call) {
    super(body);
    this.call = call;
  }

  @Override
  public long read(Buffer sink, long most) throws IOException {
    inUse.lock();
    try {
      return closed ? -1 : super.read(sink, most);
    } catch (IOException e) {
      if (closed) {
        return -1;
      }
      throw e;
    } finally {
      inUse.unlock();
    }
  }

  /** With no read under way the call is not cancelled, so that its connection can be reused. */
  @Override
  public void close() throws IOException {
    closed = true;
    if (!inUse.tryLock()) {
      call.cancel();
      inUse.lock();
    }
    try {
      super.close();
    } finally {
      inUse.unlock();
    }
  }
}
