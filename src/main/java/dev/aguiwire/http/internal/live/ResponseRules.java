package dev.aguiwire.http.internal.live;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.internal.TextEncoding;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The rules on the HTTP response around a stream. */
public final class ResponseRules {
  private static final int SNIFFED_BYTES = 64;
  private static final Pattern SSE_START =
      Pattern.compile("\\s*(data|event|id|retry)?:.*", Pattern.DOTALL);

  private ResponseRules() {}

  /** Returns the HTTP binding that a content type names. */
  public static Optional<WireFormat> format(String type) {
    return WireFormat.ofContentType(type)
        .filter(format -> format.equals(WireFormat.SSE) || format.equals(WireFormat.PROTOBUF));
  }

  /** Judges a successful status and its content type, which is empty if there is none. */
  public static void judgeHead(
      int status, String type, boolean askedForProtobuf, Consumer<Finding> findings) {
    if (status != 200) {
      findings.accept(Finding.of(Rule.SSE_RESPONSE_SHAPE, "expected status 200 but was " + status));
    }
    Optional<WireFormat> format = format(type);
    if (format.isEmpty()) {
      String found = type.isEmpty() ? "absent" : Text.quote(type);
      findings.accept(
          Finding.of(
              Rule.SSE_RESPONSE_SHAPE,
              "expected Content-Type: text/event-stream but was " + found));
    } else if (format.get().equals(WireFormat.PROTOBUF)) {
      if (!askedForProtobuf) {
        findings.accept(
            Finding.of(
                Rule.PROTO_OTHERWISE_SSE, "the answer is protobuf, but Accept named only SSE"));
      }
      if (!type.equals(WireFormat.PROTOBUF.mediaType())) {
        findings.accept(
            Finding.of(
                Rule.PROTO_CONTENT_TYPE_EXACT,
                "expected the bare media type but Content-Type was " + Text.quote(type)));
      }
    }
  }

  /** Looks at the start of a stream that supports marks, and leaves it unread. */
  public static boolean startsLikeSse(InputStream in) throws IOException {
    in.mark(SNIFFED_BYTES);
    String start = TextEncoding.decode(in.readNBytes(SNIFFED_BYTES));
    in.reset();
    return SSE_START.matcher(start).matches();
  }

  public static Finding heldOpen() {
    return Finding.of(
        Rule.SSE_CLOSED_AFTER_LAST_RUN, "the response stayed open after its last run");
  }

  public static Finding cutAfterRun() {
    return Finding.of(
        Rule.SSE_CLOSED_AFTER_LAST_RUN,
        "after the last run the connection was cut, and the response never ended");
  }
}
