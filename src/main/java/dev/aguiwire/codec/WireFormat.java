package dev.aguiwire.codec;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A way to put a stream of events into bytes. The constants are the only instances, and later
 * releases may add more.
 */
public final class WireFormat {
  /** Server-Sent Events, each with one JSON event as its data. Every HTTP peer supports it. */
  public static final WireFormat SSE = new WireFormat("sse", "text/event-stream");

  /** One JSON event on each line. It suits files and pipes, and is not an AG-UI HTTP binding. */
  public static final WireFormat JSON_LINES = new WireFormat("jsonl", "application/jsonl");

  /** Length-prefixed protobuf messages. It needs {@code com.google.protobuf:protobuf-java}. */
  public static final WireFormat PROTOBUF =
      new WireFormat("protobuf", "application/vnd.ag-ui.event+proto");

  private static final List<WireFormat> VALUES = List.of(SSE, JSON_LINES, PROTOBUF);

  private final String name;
  private final String mediaType;

  private WireFormat(String name, String mediaType) {
    this.name = name;
    this.mediaType = mediaType;
  }

  /** Returns every format. */
  public static List<WireFormat> all() {
    return VALUES;
  }

  /** Returns the format that a {@code Content-Type} header names, whatever its parameters. */
  public static Optional<WireFormat> ofContentType(String contentType) {
    String type = contentType.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
    if (type.equals("application/x-ndjson")) {
      return Optional.of(JSON_LINES);
    }
    return VALUES.stream().filter(format -> format.mediaType.equals(type)).findFirst();
  }

  /**
   * Returns the format in which an endpoint that offers protobuf answers a request: {@link
   * #PROTOBUF} if the header admits it with any quality above zero, wildcards included, and
   * otherwise {@link #SSE}. As the protocol lays down, the two qualities are not compared.
   *
   * @param accept the request's {@code Accept} header, or null if it has none
   */
  public static WireFormat negotiate(@Nullable String accept) {
    return accept != null && AcceptHeader.admits(accept, PROTOBUF.mediaType) ? PROTOBUF : SSE;
  }

  /** Returns the value for a {@code Content-Type} header. */
  public String mediaType() {
    return mediaType;
  }

  /** Returns the name that the {@code agui} command uses: sse, jsonl or protobuf. */
  @Override
  public String toString() {
    return name;
  }
}
