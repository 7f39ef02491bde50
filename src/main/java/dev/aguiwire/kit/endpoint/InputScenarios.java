package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Valid requests that an endpoint may not expect. */
final class InputScenarios {
  static final Rule UNUSABLE_PART = Rule.of("input-unusable-part-skipped");
  static final Rule UNRESOLVED_HANDLE = Rule.of("file-handle-unresolved-skipped");

  private static final Rule ABSENT_LIST = Rule.of("input-absent-list-is-empty");
  private static final Rule ABSENT_STATE = Rule.of("input-absent-state-is-empty");
  private static final Rule UNKNOWN_PEER = Rule.of("unknown-peer-is-current");
  private static final Rule UNKNOWN_ENTRY = Rule.of("unknown-resume-entry-skipped");
  private static final Rule NESTED_NULL = Rule.of("nested-null-preserved");
  private static final Rule FORWARDED = Rule.of("forwarded-props-untouched");

  private static final String KEY = "aguiKit";
  private static final JsonObject WITH_NULLS =
      Json.object("{\"name\":\"test\",\"owner\":null,\"list\":[1,null,{\"deep\":null}]}");

  private InputScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "first-run",
        "a plain request",
        0,
        trial -> trial.note(trial.plainRun()),
        Rule.of("base-support-required"));
    list.add(
        "required-fields-only",
        "a request with no optional field",
        1 + Trial.OPTIONAL_FIELDS.size(),
        InputScenarios::requiredOnly,
        ABSENT_LIST,
        ABSENT_STATE);
    list.add(
        "empty-lists-and-state",
        "empty tools, context, resume and state",
        1,
        InputScenarios::emptyFields,
        ABSENT_LIST);
    list.add(
        "unknown-members",
        "unknown members in the request and in a message",
        1,
        InputScenarios::unknownMembers,
        Rule.INPUT_UNKNOWN_TOLERATED);
    list.add(
        "unknown-role",
        "a message with an unknown role",
        1,
        InputScenarios::unknownRole,
        Rule.INPUT_UNKNOWN_TOLERATED);
    list.add(
        "unknown-part",
        "a content part of an unknown type",
        1,
        InputScenarios::unknownPart,
        Rule.INPUT_UNKNOWN_TOLERATED);
    for (Media media : Media.values()) {
      String what = "a message with an inline " + media.partType() + " part";
      list.add(
          "media-" + media.partType(),
          what,
          1,
          trial -> trial.serve(trial.request().withPart(media.inline()), UNUSABLE_PART, what),
          UNUSABLE_PART);
    }
    list.add(
        "foreign-file-handle",
        "a file handle from another provider",
        1,
        InputScenarios::foreignHandle,
        UNRESOLVED_HANDLE);
    list.add(
        "unknown-resume-entry",
        "a resume entry when nothing was interrupted",
        1,
        InputScenarios::unknownResumeEntry,
        UNKNOWN_ENTRY);
    list.add(
        "state-with-nulls",
        "state with nested nulls",
        1,
        InputScenarios::stateWithNulls,
        NESTED_NULL);
    list.add(
        "forwarded-props",
        "forwardedProps with nested nulls",
        1,
        InputScenarios::forwardedProps,
        FORWARDED);
  }

  private static void requiredOnly(Trial trial) throws IOException {
    Answer bare = trial.send(Trial.requiredOnly(trial.request()));
    if (bare.finished()) {
      return;
    }
    boolean explained = false;
    for (String field : Trial.OPTIONAL_FIELDS) {
      Answer answer = trial.send(trial.request().without(field));
      explained |= !trial.requireFinished(answer, demanded(field));
    }
    if (!explained) {
      trial.requireFinished(bare, ABSENT_LIST, "a request with only the required fields");
    }
  }

  private static Finding demanded(String field) {
    String message = "a request without " + field + " is not served";
    return switch (field) {
      case "tools", "context" -> Finding.of(ABSENT_LIST, message);
      case "state" -> Finding.of(ABSENT_STATE, message);
      case "protocolVersion" -> Finding.of(UNKNOWN_PEER, message);
      default ->
          Finding.of(Rule.INPUT_REQUIRED_FIELDS, message)
              .withFailsConsumer(false)
              .withMend("Require only `threadId`, `runId` and `messages`.");
    };
  }

  private static void emptyFields(Trial trial) throws IOException {
    Request request = trial.request().with("state", JsonObject.EMPTY);
    for (String field : List.of("tools", "context", "resume")) {
      request = request.with(field, JsonArray.EMPTY);
    }
    trial.requireFinished(
        trial.send(request),
        Finding.of(ABSENT_LIST, "a request with empty lists and state is not served")
            .withMend("Treat an empty list as an absent one, and `{}` as no state."));
  }

  private static void unknownMembers(Trial trial) throws IOException {
    Request request = trial.request();
    JsonObject message = ((JsonObject) request.messages().get(0)).with("aguiKitFuture", true);
    request = request.with("messages", JsonArray.of(message)).with("aguiKitFuture", "on");
    tolerate(trial, request, "a request with unknown members");
  }

  private static void unknownRole(Trial trial) throws IOException {
    JsonObject message = Request.message("aguiKitFuture", "From a later version.");
    tolerate(
        trial, trial.request().withHistory(List.of(message)), "a request with an unknown role");
  }

  private static void unknownPart(Trial trial) throws IOException {
    JsonObject part = JsonObject.EMPTY.with("type", "aguiKitFuture").with("value", 1);
    tolerate(trial, trial.request().withPart(part), "a request with an unknown content part");
  }

  private static void tolerate(Trial trial, Request request, String what) throws IOException {
    trial.requireFinished(
        trial.send(request),
        Finding.of(Rule.INPUT_UNKNOWN_TOLERATED, what + " is not served")
            .withSeverity(Severity.ERROR)
            .withMend("Strip what you do not know before you validate the request, and run."));
  }

  private static void foreignHandle(Trial trial) throws IOException {
    JsonObject source =
        Media.DOCUMENT.source("file", Request.word("file")).with("provider", "aguikit");
    Request request = trial.request().withPart(Media.DOCUMENT.part(source));
    trial.serve(request, UNRESOLVED_HANDLE, "a message with another provider's file handle");
  }

  private static void unknownResumeEntry(Trial trial) throws IOException {
    JsonObject entry =
        JsonObject.EMPTY
            .with("interruptId", Request.newId())
            .with("status", "resolved")
            .with("payload", JsonObject.EMPTY);
    Answer answer = trial.send(trial.request().with("resume", JsonArray.of(entry)));
    trial.requireFinished(answer, UNKNOWN_ENTRY, "a request with a stray resume entry");
  }

  private static void stateWithNulls(Trial trial) throws IOException {
    Answer answer = sendWithNulls(trial, "state");
    List<JsonValue> copies = copies(answer, EventType.STATE_SNAPSHOT, "/snapshot/");
    copies.addAll(copies(answer, EventType.RUN_STARTED, "/input/state/"));
    compare(trial, answer, copies, NESTED_NULL, "state");
  }

  private static void forwardedProps(Trial trial) throws IOException {
    Answer answer = sendWithNulls(trial, "forwardedProps");
    List<JsonValue> copies = copies(answer, EventType.RUN_STARTED, "/input/forwardedProps/");
    compare(trial, answer, copies, FORWARDED, "forwardedProps");
  }

  /** An application may refuse a value that is not of its own schema. */
  private static Answer sendWithNulls(Trial trial, String field) throws IOException {
    Answer answer = trial.send(trial.request().with(field, JsonObject.EMPTY.with(KEY, WITH_NULLS)));
    if (!answer.finished()) {
      throw new Skip("the endpoint does not take the kit's " + field + ": " + answer.ending());
    }
    return answer;
  }

  private static List<JsonValue> copies(Answer answer, EventType type, String parent) {
    List<JsonValue> copies = new ArrayList<>();
    answer.events(type).forEach(event -> event.find(parent + KEY).ifPresent(copies::add));
    return copies;
  }

  private static void compare(
      Trial trial, Answer answer, List<JsonValue> copies, Rule rule, String field) {
    if (copies.isEmpty()) {
      throw new Skip("the request's " + field + " does not come back");
    }
    copies.stream()
        .filter(copy -> !copy.equals(WITH_NULLS))
        .findFirst()
        .ifPresent(
            copy ->
                trial.fault(
                    answer,
                    rule,
                    field + " comes back changed",
                    WITH_NULLS.toString(),
                    copy.toString()));
  }
}
