package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameListener;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the events in arrays, arrays of runs, wrapping objects and runs of pretty-printed objects,
 * holding one event in memory at a time. Commas between events are the saving tool's affair, so a
 * missing or trailing one is let pass.
 */
final class JsonContainers {
  /** An array of runs inside a wrapper is as deep as recordings go. */
  private static final int MAX_CONTAINERS = 4;

  private final Lookahead in;
  private final JsonScanner scanner;
  private final boolean hasWrappers;
  private boolean lastFrameCutOff;

  JsonContainers(Lookahead in, Limits limits, boolean hasWrappers) {
    this.in = in;
    this.scanner = new JsonScanner(in, limits);
    this.hasWrappers = hasWrappers;
  }

  /**
   * Gives the listener every event up to the end of the stream.
   *
   * @param openArrays how many opening brackets have been consumed already
   */
  void read(int openArrays, FrameListener listener) throws IOException {
    for (int depth = openArrays; depth > 0; depth--) {
      readElements(depth, listener);
    }
    while (next() >= 0) {
      readValue(0, listener);
    }
  }

  /** Passes over the wrapper that comes next, and returns the request in it if it has one. */
  @Nullable SavedRequest findRequest(String source) throws IOException {
    in.consume(1);
    for (String name; (name = nextMember()) != null; scanner.skipValue()) {
      if (ObjectSurvey.holdsRequest(name, in, scanner, 0)) {
        return SavedRequest.of(source, in.copy(0, scanner.valueEnd(0)), in.line());
      }
    }
    return null;
  }

  private void readValue(int depth, FrameListener listener) throws IOException {
    int first = in.peek(0);
    boolean mayNest = depth < MAX_CONTAINERS;
    if (first == '[' && mayNest && !in.has(0, "[DONE]")) {
      in.consume(1);
      readElements(depth + 1, listener);
    } else if (first == '{' && mayNest && hasWrappers && isWrapper()) {
      in.consume(1);
      readMembers(depth + 1, listener);
    } else {
      int end = scanner.valueEnd(0);
      lastFrameCutOff = scanner.wasCutOff();
      listener.frame(Frame.of(in.buffer(), in.position(), end, in.line(), lastFrameCutOff));
      in.consume(end);
    }
  }

  private boolean isWrapper() throws IOException {
    return new ObjectSurvey(in, scanner).survey(0) == ObjectSurvey.Kind.WRAPPER;
  }

  private void readElements(int depth, FrameListener listener) throws IOException {
    for (int c; (c = next()) >= 0 && c != ']'; ) {
      readValue(depth, listener);
    }
    close(']', "array");
  }

  private void readMembers(int depth, FrameListener listener) throws IOException {
    for (String name; (name = nextMember()) != null; ) {
      if (ObjectSurvey.listsEvents(name, in.peek(0))) {
        readValue(depth, listener);
      } else {
        scanner.skipValue();
      }
    }
    close('}', "object");
  }

  private void close(char bracket, String container) throws IOException {
    int c = in.peek(0);
    if (c == bracket) {
      in.consume(1);
    } else if (!lastFrameCutOff) {
      throw new SyntaxException(
          "the " + bracket + " that closes the " + container + " around the events",
          c < 0 ? "the end of the file" : "something else on line " + in.line(),
          c < 0 ? "the file is cut short" : null);
    }
  }

  /** Moves to the value of the next member and returns its name, or null if there is none. */
  private @Nullable String nextMember() throws IOException {
    if (next() != '"') {
      return null;
    }
    int end = scanner.valueEnd(0);
    String name = ObjectSurvey.name(in, 0, end);
    in.consume(end);
    if (in.skipWhiteSpace() != ':') {
      return null;
    }
    in.consume(1);
    return in.skipWhiteSpace() < 0 ? null : name;
  }

  private int next() throws IOException {
    int c;
    while ((c = in.skipWhiteSpace()) == ',') {
      in.consume(1);
    }
    return c;
  }
}
