package dev.aguiwire.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ToolCall;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Signs a question about a call into the id of its interrupt, which is all that a resume entry
 * brings back. The id is {@code approval1.EXPIRY.NONCE.SIGNATURE.CALL}, where 1 is its version.
 */
final class ApprovalSigner {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int SHORTEST_KEY = 32;
  private static final String VERSION = "approval1";
  private static final Pattern ID =
      Pattern.compile(
          VERSION + "\\.(\\d{0,15})\\.([0-9a-f-]{36})\\.([\\w-]{43})\\.(.+)", Pattern.DOTALL);

  /**
   * What an id claims.
   *
   * @param expiry milliseconds since the epoch, or empty for never
   * @param nonce keeps apart two questions about equal calls
   */
  record Question(String expiry, String nonce, String signature, ToolCallId call) {
    /** Returns null for the id of some other kind of interrupt. */
    static @Nullable Question in(InterruptId id) {
      Matcher parts = ID.matcher(id.value());
      return parts.matches()
          ? new Question(
              parts.group(1), parts.group(2), parts.group(3), ToolCallId.of(parts.group(4)))
          : null;
    }

    boolean hasExpired(Instant now) {
      return !expiry.isEmpty() && Long.parseLong(expiry) <= now.toEpochMilli();
    }
  }

  private final List<SecretKeySpec> keys;

  /** The first key signs, and all of them verify. */
  ApprovalSigner(List<byte[]> keys) {
    this.keys = keys.stream().map(ApprovalSigner::secret).toList();
  }

  private static SecretKeySpec secret(byte[] key) {
    if (key.length < SHORTEST_KEY) {
      throw new IllegalArgumentException(
          "an approval key needs at least " + SHORTEST_KEY + " bytes but had " + key.length);
    }
    return new SecretKeySpec(key, ALGORITHM);
  }

  InterruptId sign(ThreadId thread, ToolCall call, @Nullable Instant expiresAt) {
    String expiry = expiresAt == null ? "" : Long.toString(expiresAt.toEpochMilli());
    String nonce = UUID.randomUUID().toString();
    String signature = signature(keys.get(0), thread, call, expiry, nonce);
    return InterruptId.of(String.join(".", VERSION, expiry, nonce, signature, call.id().value()));
  }

  /** Tells whether the question was signed for this very call, on this thread. */
  boolean verifies(Question question, ThreadId thread, ToolCall call) {
    byte[] given = question.signature().getBytes(UTF_8);
    return keys.stream()
        .map(key -> signature(key, thread, call, question.expiry(), question.nonce()))
        .anyMatch(expected -> MessageDigest.isEqual(expected.getBytes(UTF_8), given));
  }

  private static String signature(
      SecretKeySpec key, ThreadId thread, ToolCall call, String expiry, String nonce) {
    FunctionCall function = call.function();
    // As JSON, so that no two lists give the same bytes.
    JsonValue signed =
        JsonValue.from(
            List.of(
                VERSION,
                thread.value(),
                call.id().value(),
                function.name(),
                function.arguments(),
                expiry,
                nonce));
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      byte[] signature = mac.doFinal(signed.toString().getBytes(UTF_8));
      return Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JDK has " + ALGORITHM, e);
    }
  }
}
