package dev.aguiwire.kit.endpoint;

/** One thing that {@link FaultyEndpoint} can do wrong, and the finding that has to come of it. */
enum Fault {
  NONE("", "", ""),
  NEVER_FINISHES("first-run", "error", "base-support-required"),
  HOLDS_RESPONSE_OPEN("third-turn", "error", "sse-closed-after-last-run"),
  NEEDS_TOOLS("required-fields-only", "error", "input-absent-list-is-empty"),
  NEEDS_STATE("required-fields-only", "error", "input-absent-state-is-empty"),
  NEEDS_PROPS("required-fields-only", "error", "input-required-fields"),
  REFUSES_EMPTY_LIST("empty-lists-and-state", "error", "input-absent-list-is-empty"),
  REFUSES_UNKNOWN_MEMBER("unknown-members", "error", "input-unknown-tolerated"),
  REFUSES_UNKNOWN_ROLE("unknown-role", "error", "input-unknown-tolerated"),
  REFUSES_UNKNOWN_PART("unknown-part", "error", "input-unknown-tolerated"),
  FAILS_ON_AUDIO("media-audio", "error", "input-unusable-part-skipped"),
  FAILS_ON_URL("model-media-url", "error", "input-unusable-part-skipped"),
  FAILS_ON_HANDLE("foreign-file-handle", "error", "file-handle-unresolved-skipped"),
  FETCHES_HANDLE("model-file-handle", "error", "file-handle-opaque"),
  REFUSES_STRAY_RESUME("unknown-resume-entry", "warning", "unknown-resume-entry-skipped"),
  DROPS_STATE_NULLS("state-with-nulls", "error", "nested-null-preserved"),
  DROPS_PROPS_NULLS("forwarded-props", "error", "forwarded-props-untouched"),
  FAILS_ON_REASONING_ROLE("every-role", "error", "input-messages-are-whole-history"),
  ONE_MESSAGE_ID("second-turn", "error", "message-id-unique"),
  SHORT_SNAPSHOT("messages-snapshot", "error", "messages-snapshot-is-complete"),
  SHARED_HISTORY("two-threads", "error", "input-messages-are-whole-history"),
  CONTINUES_DROPPED_RUN("dropped-connection", "error", "sse-no-resumption"),
  PROTOBUF_ONLY("accept-sse", "error", "http-requires-sse"),
  NEEDS_ACCEPT("accept-absent", "error", "proto-otherwise-sse"),
  IGNORES_WILDCARD("accept-anything", "warning", "proto-chosen-when-admitted"),
  RANKS_QUALITY("accept-protobuf", "warning", "proto-chosen-when-admitted"),
  IGNORES_ZERO_QUALITY("accept-no-protobuf", "error", "proto-otherwise-sse"),
  REFUSES_NEWER_MINOR("version-newer-minor", "error", "newer-minor-served"),
  ECHOES_VERSION("version-unreadable", "error", "newer-minor-served"),
  NEEDS_VERSION("version-absent", "error", "unknown-peer-is-current"),
  REFUSES_MAJOR_LATE("version-other-major", "error", "other-major-may-be-refused"),
  MISSHAPEN_CAPABILITIES("capabilities-shape", "error", "capabilities-use-schema-shape"),
  DENIES_PROTOBUF("capabilities-protobuf", "warning", "capabilities-truthful"),
  KEEPS_CLIENT_TOOLS("capabilities-tools", "error", "capabilities-lists-are-definitions"),
  DROPS_BAD_REQUEST("broken-json", "error", "transport-has-error-path"),
  REFUSES_IN_STREAM("mistyped-messages", "error", "http-refusal-is-status"),
  INVENTS_RUN_ID("missing-run-id", "error", "input-malformed-refused"),
  LAST_MESSAGE_ONLY("model-history", "error", "input-messages-are-whole-history"),
  REPEATS_HISTORY("model-second-turn", "error", "input-messages-are-whole-history"),
  REMEMBERS_THREAD("model-replaced-history", "error", "input-messages-are-whole-history"),
  IGNORES_CONTEXT("model-context", "warning", "input-context-reaches-model"),
  OBEYS_CLIENT("model-system-message", "warning", "client-system-message-not-trusted"),
  KEY_IN_STATE("model-key", "warning", "no-secrets-in-shared-data"),
  DROPS_BLANK_DELTAS("model-deltas", "error", "transport-ordered-complete"),
  TEXT_IN_CUSTOM("model-deltas", "error", "custom-not-a-substitute"),
  TEXT_IN_RAW("model-deltas", "warning", "raw-only-alongside"),
  TEXT_IN_NEW_EVENT("model-deltas", "error", "additions-are-safe"),
  FAILS_ON_EMPTY_DELTA("model-empty-delta", "error", "empty-delta-allowed"),
  DROPS_TEXT_AFTER_REASONING("model-reasoning", "error", "transport-ordered-complete"),
  BUFFERS("model-slow", "warning", "output-not-buffered"),
  DOES_NOT_STREAM("model-slow", "warning", "output-not-buffered"),
  IGNORES_HANG_UP("model-client-gone", "warning", "model-call-ends-with-client"),
  WAITS_FOR_RESULT("model-call", "error", "no-mid-run-input"),
  MAKES_UP_RESULT("model-call", "warning", "frontend-call-finishes-promptly"),
  LINGERS_AFTER_CALL("model-call", "warning", "frontend-call-finishes-promptly"),
  FIRST_CALL_ONLY("model-parallel-calls", "error", "transport-ordered-complete"),
  CALL_IN_CUSTOM("model-text-around-call", "error", "custom-not-a-substitute"),
  PARSES_ARGUMENTS("model-broken-arguments", "error", "tool-args-are-text"),
  KEEPS_MODEL_CALL_ID("model-repeated-call-id", "error", "tool-reopen-agrees"),
  DROPS_MEDIA_RESULT("model-media-result", "error", "tool-result-unusable-part"),
  ADDS_CACHED_TOKENS("model-usage-shares", "error", "usage-shares-counted-once"),
  ZERO_FOR_ABSENT("model-usage-absent", "error", "usage-absent-is-not-zero"),
  RUNNING_TOTAL("model-usage-two-runs", "error", "usage-covers-own-run"),
  SWALLOWS_ERROR("model-error", "error", "http-refusal-is-status"),
  SWALLOWS_CUT("model-cut", "error", "http-refusal-is-status"),
  SHOWS_PROVIDER_ERROR("model-error", "warning", "provider-error-not-exposed"),
  ASKS_WITH_SUCCESS("approval-asked", "error", "asking-run-ends-in-interrupt"),
  ACTS_WITHOUT_ANSWER("approval-unanswered", "error", "uncovered-interrupt-stays-open"),
  ACTS_TWICE("approval-repeated", "warning", "approval-used-once");

  final String scenario;
  final String severity;
  final String rule;

  Fault(String scenario, String severity, String rule) {
    this.scenario = scenario;
    this.severity = severity;
    this.rule = rule;
  }
}
