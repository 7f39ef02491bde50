package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.internal.recording.Found.Kind;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts what a search found together into streams, or refuses where that would be a guess. */
final class FoundStreams {
  private static final int PATHS_NAMED = 3;

  private final String source;
  private final List<Found> events = new ArrayList<>();
  private final List<Found> requests = new ArrayList<>();
  private final Map<String, Found> requestOfRun = new HashMap<>();
  private final Set<String> paths = new LinkedHashSet<>();
  private boolean reversed;

  FoundStreams(String source, List<Found> found) {
    this.source = source;
    for (Found each : found) {
      if (each.kind() == Kind.EVENT && EventNames.isDistinctive(each.names().type())) {
        paths.add(each.path());
      }
    }
    for (Found each : found) {
      if (each.kind() == Kind.BROKEN) {
        throw NotARecordingException.unclear(
            "the event on line "
                + each.frame().line()
                + " is not whole JSON; the log or text around it may have cut, wrapped or escaped it: "
                + Text.quote(each.frame().text()));
      } else if (each.kind() == Kind.REQUEST) {
        requests.add(each);
        requestOfRun.putIfAbsent(run(each), each);
      } else if (paths.contains(each.path()) || isNested(each)) {
        events.add(each);
      }
    }
    requireOnePath();
    if (!events.isEmpty()
        && !events.get(0).startsRun()
        && events.get(events.size() - 1).startsRun()) {
      reversed = true;
      Collections.reverse(events);
    }
  }

  boolean isEmpty() {
    return events.isEmpty();
  }

  /** Returns the request, if just one was found. */
  @Nullable SavedRequest onlyRequest() {
    return requestOfRun.size() == 1 ? saved(requests.get(0)) : null;
  }

  /** Says what was unwrapped. */
  private String note(int count) {
    List<String> inner = paths.stream().filter(path -> !path.isEmpty()).map(Text::quote).toList();
    return "unwrapped "
        + count
        + (count == 1 ? " event from " : " events from ")
        + (inner.isEmpty()
            ? "the other text in the file"
            : "other JSON, at " + String.join(" and ", inner))
        + (reversed ? ", where the newest was first" : "")
        + "; how they were framed on the wire is not checked";
  }

  /** Returns a stream for each response, so far as the file tells them apart. */
  List<SavedExchange> exchanges() {
    List<SavedExchange> exchanges = new ArrayList<>();
    Set<String> runs = new HashSet<>();
    Found start = null;
    boolean open = false;
    int from = 0;
    for (int i = 0; i < events.size(); i++) {
      Found event = events.get(i);
      if (event.startsRun()) {
        if (start != null && isAnotherResponse(event, start, open, runs)) {
          exchanges.add(exchange(events.subList(from, i)));
          runs = new HashSet<>();
          from = i;
        }
        runs.add(run(event));
        start = event;
      }
      open = event.startsRun() || (open && !event.endsRun());
    }
    exchanges.add(exchange(events.subList(from, events.size())));
    return exchanges;
  }

  private boolean isAnotherResponse(Found next, Found last, boolean lastIsOpen, Set<String> runs) {
    boolean otherThread = !next.names().threadId().equals(last.names().threadId());
    if (next.list() != last.list()) {
      return true;
    } else if (!lastIsOpen) {
      return otherThread || runs.contains(run(next)) || requestOfRun.containsKey(run(next));
    }
    String lines = "lines " + last.frame().line() + " and " + next.frame().line();
    if (run(next).equals(run(last))) {
      if (!next.prefix().equals(last.prefix()) || !next.path().equals(last.path())) {
        throw NotARecordingException.unclear(
            "the log has each event more than once, with different prefixes or envelopes, as on "
                + lines
                + "; keep one kind of line, as with grep");
      }
    } else if (otherThread || requestOfRun.containsKey(run(next))) {
      throw NotARecordingException.unclear(
          "the runs that start on "
              + lines
              + " overlap in the log, and their events do not say which they belong to; keep the lines of one run");
    }
    return false;
  }

  private SavedExchange exchange(List<Found> stream) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    long[] lines = new long[stream.size()];
    for (int i = 0; i < lines.length; i++) {
      Frame frame = stream.get(i).frame();
      lines[i] = frame.line();
      for (int at = frame.offset(); at < frame.offset() + frame.length(); at++) {
        byte b = frame.buffer()[at];
        body.write(b == '\n' || b == '\r' ? ' ' : b); // JSON has line breaks only between tokens.
      }
      body.write('\n');
    }
    Found own = requestOfRun.get(run(stream.get(0)));
    SavedRequest request =
        own != null ? saved(own) : stream.size() == events.size() ? onlyRequest() : null;
    return SavedExchange.of(
        request,
        body.toByteArray(),
        line -> lines[(int) Math.min(line, lines.length) - 1],
        note(lines.length));
  }

  /** An envelope may hold some types of event one level deeper than others. */
  private boolean isNested(Found event) {
    int last = event.path().lastIndexOf('/');
    return last > 0
        && EventType.of(event.names().type()).isKnown()
        && paths.contains(event.path().substring(0, last));
  }

  private void requireOnePath() {
    String longest = "";
    for (String path : paths) {
      longest = path.length() > longest.length() ? path : longest;
    }
    for (String path : paths) {
      if (!(longest + "/").startsWith(path + "/")) {
        List<String> named = paths.stream().limit(PATHS_NAMED).map(Text::quote).toList();
        throw NotARecordingException.unclear(
            "events are nested inside other JSON at "
                + paths.size()
                + " paths, such as "
                + String.join(" and ", named)
                + "; take out those at one path, as with jq");
      }
    }
  }

  private SavedRequest saved(Found request) {
    return new SavedRequest(source, request.frame());
  }

  private static String run(Found found) {
    return found.names().threadId() + "\n" + found.names().runId();
  }
}
