package dev.aguiwire.kit.endpoint;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The choice of a wire, and of a version. */
final class NegotiationScenarios {
  private static final String SSE = WireFormat.SSE.mediaType();
  private static final String PROTOBUF = WireFormat.PROTOBUF.mediaType();
  static final String BOTH = PROTOBUF + ", " + SSE;

  private static final Rule REQUIRES_SSE = Rule.of("http-requires-sse");
  private static final Rule CHOSEN = Rule.of("proto-chosen-when-admitted");
  private static final Rule NEWER_MINOR = Rule.of("newer-minor-served");
  private static final Rule OTHER_MAJOR = Rule.of("other-major-may-be-refused");
  private static final Rule UNKNOWN_PEER = Rule.of("unknown-peer-is-current");

  private NegotiationScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "accept-sse", "Accept names SSE alone", 0, NegotiationScenarios::sseOnly, REQUIRES_SSE);
    list.add(
        "accept-absent",
        "no Accept header",
        1,
        NegotiationScenarios::noHeader,
        Rule.PROTO_OTHERWISE_SSE);
    list.add("accept-anything", "Accept is */*", 2, NegotiationScenarios::anything, CHOSEN);
    list.add(
        "accept-protobuf",
        "Accept names protobuf first, and then last",
        2,
        NegotiationScenarios::protobuf,
        CHOSEN,
        Rule.PROTO_CONTENT_TYPE_EXACT);
    list.add(
        "accept-no-protobuf",
        "Accept names protobuf at q=0",
        1,
        trial -> accepting(trial, SSE + ", " + PROTOBUF + ";q=0"),
        Rule.PROTO_OTHERWISE_SSE);
    list.add("version-newer-minor", "version 1.99", 1, trial -> newer(trial, "1.99"), NEWER_MINOR);
    list.add(
        "version-unreadable",
        "a version that cannot be read",
        1,
        trial -> newer(trial, "next"),
        NEWER_MINOR);
    list.add(
        "version-absent",
        "no version",
        1,
        trial ->
            trial.serve(
                trial.request().without("protocolVersion"),
                UNKNOWN_PEER,
                "a request without protocolVersion"),
        UNKNOWN_PEER);
    list.add(
        "version-other-major", "version 2.0", 1, NegotiationScenarios::otherMajor, OTHER_MAJOR);
  }

  private static void sseOnly(Trial trial) throws IOException {
    Answer answer = trial.plainRun();
    if (!WireFormat.SSE.equals(answer.format())) {
      String got = answer.isProtobuf() ? PROTOBUF : "another content type, or none";
      trial.fault(answer, REQUIRES_SSE, "a client that reads only SSE does not get it", SSE, got);
    }
  }

  private static Answer accepting(Trial trial, @Nullable String accept) throws IOException {
    String what = accept == null ? "a request without Accept" : "a request with Accept: " + accept;
    return trial.serve(trial.request().accepting(accept), Rule.PROTO_OTHERWISE_SSE, what);
  }

  private static void noHeader(Trial trial) throws IOException {
    Answer answer = accepting(trial, null);
    if (answer.isProtobuf()) {
      // HTTP reads no header as */*, but the protocol's own encoder answers it in SSE.
      trial.doubt(answer, Rule.PROTO_OTHERWISE_SSE, "protobuf comes unasked", SSE, PROTOBUF);
    }
  }

  private static void anything(Trial trial) throws IOException {
    Answer answer = accepting(trial, "*/*");
    if (!answer.isProtobuf() && trial.sendUnchecked(trial.request().accepting(BOTH)).isProtobuf()) {
      trial.fault(answer, CHOSEN, "*/* does not choose protobuf", PROTOBUF, SSE);
    }
  }

  private static void protobuf(Trial trial) throws IOException {
    if (accepting(trial, BOTH).isProtobuf()) {
      Answer answer = accepting(trial, SSE + ", " + PROTOBUF + ";q=0.1");
      if (!answer.isProtobuf()) {
        trial.fault(answer, CHOSEN, "a low quality does not choose protobuf", PROTOBUF, SSE);
      }
    }
  }

  private static void newer(Trial trial, String version) throws IOException {
    Request request = trial.request().with("protocolVersion", version);
    Answer answer = trial.serve(request, NEWER_MINOR, "a request for version " + version);
    noEcho(trial, answer, version, NEWER_MINOR);
  }

  private static void otherMajor(Trial trial) throws IOException {
    Answer answer = trial.send(trial.request().with("protocolVersion", "2.0"));
    if (answer.finished()) {
      noEcho(trial, answer, "2.0", Rule.PRODUCER_DECLARES_VERSION);
    } else if (answer.started() || answer.status() == 0) {
      String message = "a request for version 2.0 is neither served nor refused before its run";
      trial.fault(answer, OTHER_MAJOR, message, "RUN_FINISHED, or no RUN_STARTED", answer.ending());
    }
  }

  private static void noEcho(Trial trial, Answer answer, String sent, Rule rule)
      throws IOException {
    String own = declared(trial.plainRun());
    if (declared(answer).equals(sent) && !own.equals(sent)) {
      Finding finding =
          Finding.of(rule, "RUN_STARTED repeats the request's version")
              .withSeverity(Severity.ERROR);
      trial.fault(answer, finding, "the endpoint's own version", Text.quote(sent));
    }
  }

  private static String declared(Answer answer) {
    return answer.events(EventType.RUN_STARTED).stream()
        .map(event -> Json.text(event, "/protocolVersion"))
        .reduce("", (earlier, later) -> later);
  }
}
