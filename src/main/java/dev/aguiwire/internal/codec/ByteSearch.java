package dev.aguiwire.internal.codec;

/** Searches in byte arrays. */
final class ByteSearch {
  private ByteSearch() {}

  /** Returns the index of the first CR or LF in the range, or its end. */
  static int lineEnd(byte[] bytes, int from, int end) {
    for (int i = from; i < end; i++) {
      byte b = bytes[i];
      if ((b & 0xF0) == 0 && (b == '\n' || b == '\r')) {
        return i;
      }
    }
    return end;
  }

  static boolean startsWith(byte[] bytes, int from, int end, byte[] prefix) {
    if (end - from < prefix.length) {
      return false;
    }
    for (int i = 0; i < prefix.length; i++) {
      if (bytes[from + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
