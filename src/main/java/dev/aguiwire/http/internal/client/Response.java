package dev.aguiwire.http.internal.client;

import dev.aguiwire.codec.WireFormat;

/** The bytes of an endpoint's answer. One thread opens and reads it; any may close it. */
public abstract class Response extends BlockInputStream {
  Response() {}

  /** Sends the request, and returns the wire of the stream that answers it. */
  public abstract WireFormat open() throws CallFailure;

  @Override
  public abstract int read(byte[] buffer, int offset, int length) throws CallFailure;

  /** Drops the connection. A thread that is waiting, or reads later, fails as cancelled. */
  @Override
  public abstract void close();
}
