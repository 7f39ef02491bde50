package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.Found.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Tells from the first object of some JSON whether its events stand bare or are wrapped. */
final class Wrapping {
  private static final int MAX_LISTS = 4;

  private final Lookahead in;
  private final Limits limits;
  private final JsonScanner scanner;

  Wrapping(Lookahead in, Limits limits) {
    this.in = in;
    this.limits = limits;
    this.scanner = new JsonScanner(in, limits);
  }

  /** Tells whether the object at {@code start} is an envelope with an event in it. */
  boolean isEnvelope(int start, ObjectSurvey.Kind kind) throws IOException {
    int end = scanner.valueEnd(start);
    if (kind == ObjectSurvey.Kind.EVENT && !hasTwoTypes(start, end)) {
      return false; // Spares the usual recording the parser's start-up.
    }
    Found first = firstEvent(start, end);
    return first != null && !first.path().isEmpty() && first.kind() == Kind.EVENT;
  }

  /** Tells whether the list at {@code start} holds envelopes or strings, and not events. */
  boolean listsEnvelopes(int start) throws IOException {
    int at = start;
    for (int depth = 0; depth < MAX_LISTS && in.peek(at) == '['; depth++) {
      at = scanner.pastWhiteSpace(at + 1);
      if (in.peek(at) == '{') {
        ObjectSurvey survey = new ObjectSurvey(in, scanner);
        ObjectSurvey.Kind kind = survey.survey(at);
        if (kind != ObjectSurvey.Kind.WRAPPER) {
          return isEnvelope(at, kind);
        }
        at = survey.listStart();
      }
    }
    return in.peek(at) == '"';
  }

  /** Tells whether the next object, which is no proper event, is a faulty one among bare events. */
  boolean isFaultyEvent(ObjectSurvey survey) throws IOException {
    int end = scanner.valueEnd(0);
    if (survey.namesEvent() || scanner.wasCutOff()) {
      // What is cut off with an event inside it is a broken envelope.
      return survey.namesEvent() || firstEvent(0, end) == null;
    } else if (!Signatures.mentionsEvents(in)) {
      return false;
    }
    Found first = firstEvent(0, Math.max(end, in.head(Signatures.HEAD).length));
    return first != null
        && first.kind() == Kind.EVENT
        && first.path().isEmpty()
        && first.prefix().isEmpty()
        && (survey.hasTypeOrIds() || !first.startsRun());
  }

  private @Nullable Found firstEvent(int from, int to) {
    EventSearch search =
        new EventSearch(limits).in(in.buffer(), in.position() + from, in.position() + to, 1);
    for (Found each : search.found()) {
      if (each.kind() == Kind.BROKEN
          || (each.kind() == Kind.EVENT && EventNames.isDistinctive(each.names().type()))) {
        return each;
      }
    }
    return null;
  }

  private boolean hasTwoTypes(int from, int to) throws IOException {
    int count = 0;
    for (int at = from; at < Math.min(to, from + Signatures.HEAD) - 4; at++) {
      count += in.has(at, "type") ? 1 : 0;
    }
    return count > 1;
  }
}
