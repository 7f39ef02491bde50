package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.Found.Kind;
import dev.aguiwire.internal.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a file that is no plain recording, line by line. What it finds is a Markdown code
 * block or SSE, to be read as a recording in turn, or else events here and there.
 */
final class WrappedText {
  private static final int SAMPLE = 256;
  private static final Pattern FENCE = Pattern.compile("( {0,8}+)(`{3,}+|~{3,}+)([^`]*+)");

  /** What the text turned out to hold. */
  sealed interface Content {}

  /** SSE, at whose first data line the text now stands. */
  record Sse(boolean otherTextHasCrlf) implements Content {}

  /** A code block, whose content begins at the line. */
  record Block(InputStream text, long line) implements Content {}

  /** Events, or a request alone. */
  record Scattered(FoundStreams streams) implements Content {}

  private final String source;
  private final Lookahead in;
  private final Limits limits;
  private final EventSearch search;
  private final boolean mayHaveBlocks;
  private final OtherFormats other;
  private @Nullable Block block;
  private int looked;
  private boolean sawEvent;
  private boolean sawRunStart;

  WrappedText(String source, Lookahead in, Limits limits, boolean mayHaveBlocks)
      throws IOException {
    this.other = new OtherFormats(in);
    this.source = source;
    this.in = in;
    this.limits = limits;
    this.search = new EventSearch(limits);
    this.mayHaveBlocks = mayHaveBlocks;
  }

  /**
   * Reads as far as it must.
   *
   * @param otherwise what the file is, if nothing more is learnt of it
   */
  Content read(String otherwise) throws IOException {
    boolean crlf = in.has(in.lineEnd(0, Signatures.HEAD), "\r\n");
    long passed = 0;
    while (in.peek(0) >= 0 && (sawEvent || block != null || passed <= limits.maxFrameBytes())) {
      String sample = in.text(0, in.lineEnd(0, SAMPLE));
      Matcher fence = FENCE.matcher(sample);
      // Events that come before a run's start are quotations in prose.
      if (Signatures.isData(in, 0)
          && (!sawEvent || (!sawRunStart && sample.contains("RUN_STARTED")))) {
        requireNoBlock(in.line());
        return new Sse(crlf);
      } else if (mayHaveBlocks && !sawRunStart && fence.matches()) {
        passed += readBlock(fence.group(1).length(), fence.group(2));
        continue;
      }
      other.see(sample);
      int end = itemEnd();
      if (block == null) {
        search.in(in.buffer(), in.position(), in.position() + end, in.line());
        takeStock();
      }
      passed += end + 1;
      in.consume(in.pastLineBreak(end));
    }
    if (block != null) {
      return block;
    } else if (other.wholeFile() != null) {
      throw new NotARecordingException(other.wholeFile());
    }
    FoundStreams streams = new FoundStreams(source, search.found());
    if (streams.isEmpty() && (other.cause() != null || streams.onlyRequest() == null)) {
      throw new NotARecordingException(requireNonNullElse(other.cause(), otherwise));
    }
    return new Scattered(streams);
  }

  /** Returns the request that stood outside the stream, if just one did. */
  @Nullable SavedRequest request() {
    List<Found> requests =
        search.found().stream().filter(each -> each.kind() == Kind.REQUEST).toList();
    return new FoundStreams(source, requests).onlyRequest();
  }

  private void takeStock() {
    for (; looked < search.found().size(); looked++) {
      Found next = search.found().get(looked);
      sawEvent |= next.kind() == Kind.EVENT && EventNames.isDistinctive(next.names().type());
      sawRunStart |= next.startsRun();
    }
  }

  /** Returns where the next line ends, or the last line of indented JSON that begins on it. */
  private int itemEnd() throws IOException {
    JsonScanner scanner = new JsonScanner(in, limits);
    int end = in.lineEnd(0, Signatures.HEAD);
    for (int at = 0; at < end; ) {
      if (in.peek(at) != '{' || in.peek(scanner.pastWhiteSpace(at + 1)) != '"') {
        at++;
        continue;
      }
      end = in.lineEnd(end, limits.maxFrameBytes());
      if (end == limits.maxFrameBytes()) {
        throw limits.exceeded(Limit.FRAME_BYTES);
      } else if (!goesOn(end)) {
        break;
      }
      at = scanner.valueEnd(at);
      end = Math.max(end, in.lineEnd(Math.max(at, end), limits.maxFrameBytes()));
    }
    return end;
  }

  private boolean goesOn(int lineEnd) throws IOException {
    int last = in.peek(lineEnd - 1);
    int next = in.peek(in.pastLineBreak(lineEnd));
    return (last == '{' || last == '[' || last == ',')
        && (next == ' ' || next == '\t' || next == '"');
  }

  /** Reads the code block whose fence comes next, and returns its size. */
  private int readBlock(int indent, String fence) throws IOException {
    int fenceEnd = in.lineEnd(0, Signatures.HEAD);
    boolean crlf = in.has(fenceEnd, "\r\n");
    in.consume(in.pastLineBreak(fenceEnd));
    long line = in.line();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    boolean hasData = false;
    while (in.peek(0) >= 0) {
      Matcher closing = FENCE.matcher(in.text(0, in.lineEnd(0, SAMPLE)));
      if (closing.matches() && closing.group(2).startsWith(fence) && closing.group(3).isBlank()) {
        in.consume(in.pastLineBreak(in.lineEnd(0, SAMPLE)));
        break;
      }
      for (int i = 0; i < indent && in.peek(0) == ' '; i++) {
        in.consume(1);
      }
      hasData |= Signatures.isData(in, 0);
      int end = in.lineEnd(0, limits.maxFrameBytes());
      int next = in.pastLineBreak(end);
      int ending = crlf && next == end + 2 ? end + 1 : end;
      text.write(in.buffer(), in.position(), end);
      text.write(in.buffer(), in.position() + ending, next - ending);
      in.consume(next);
      if (text.size() > limits.maxFrameBytes()) {
        throw limits.exceeded(Limit.FRAME_BYTES);
      }
    }
    byte[] bytes = text.toByteArray();
    List<Found> inside = new EventSearch(limits).in(bytes, 0, bytes.length, line).found();
    if (hasData
        || inside.stream()
            .anyMatch(
                each ->
                    each.kind() == Kind.EVENT && EventNames.isDistinctive(each.names().type()))) {
      requireNoBlock(line);
      block = new Block(new ByteArrayInputStream(bytes), line);
    } else {
      inside.stream().filter(each -> each.kind() == Kind.REQUEST).forEach(search.found()::add);
      printedIn(bytes);
    }
    return bytes.length + 1;
  }

  private void printedIn(byte[] text) {
    new String(text, UTF_8).lines().forEach(line -> other.see(Text.shorten(line, SAMPLE)));
  }

  private void requireNoBlock(long line) {
    if (block != null) {
      throw NotARecordingException.unclear(
          "there are events in the Markdown code block on line "
              + block.line()
              + " and again from line "
              + line
              + ", which may be one stream or two; save one of them by itself");
    }
  }
}
