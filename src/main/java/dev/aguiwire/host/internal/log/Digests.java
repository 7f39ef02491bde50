package dev.aguiwire.host.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.id.RunId;
import dev.aguiwire.json.JsonValue;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** Keys of a fixed size, for ids and content of any length. Stored logs depend on them. */
public final class Digests {
  private Digests() {}

  public static byte[] of(ThreadKey thread) {
    return of(json(thread.principal(), thread.threadId().value()));
  }

  public static byte[] of(RunId run) {
    return of(json(run.value()));
  }

  public static byte[] of(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  /** Returns a digest's first eight bytes, for where a rare collision does no harm. */
  public static long prefix(byte[] digest) {
    return ByteBuffer.wrap(digest).getLong();
  }

  /** Returns ids as JSON, which keeps apart what UTF-8 would not, such as two lone surrogates. */
  public static byte[] json(String... ids) {
    return JsonValue.from(List.of(ids)).toString().getBytes(UTF_8);
  }
}
