package dev.aguiwire.stream;

import static dev.aguiwire.stream.Layer.FRAMING;
import static dev.aguiwire.stream.Layer.SEQUENCE;
import static dev.aguiwire.stream.Layer.SHAPE;
import static dev.aguiwire.stream.Layer.STATE;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule that a stream or a request can break, under an id that never changes.
 *
 * <p>Most rules come from the specification. The rest are {@linkplain #isAdvisory() advisory}: this
 * library's own, for what is legal but usually a mistake. There is one instance of each rule, and
 * later releases may add more. Instances are immutable.
 *
 * <p>Each constant is named after its rule's id. {@link #summary()} states the rule, and {@code
 * agui rules ID} prints it with its examples. A rule that only the conformance kit can check has no
 * constant; {@link #of} finds it.
 */
public final class Rule {
  private static final List<Rule> ALL = new ArrayList<>(160);

  // Events and their fields

  public static final Rule EVENT_HAS_TYPE = fatal("event-has-type", SHAPE);
  public static final Rule MALFORMED_VALUE_FATAL = fatal("malformed-value-fatal", SHAPE);
  public static final Rule OPTIONAL_OMITTED_NOT_NULL = fatal("optional-omitted-not-null", SHAPE);
  public static final Rule EMIT_KNOWN_EVENT_TYPES = error("emit-known-event-types", SHAPE);
  public static final Rule EMIT_KNOWN_MEMBERS = error("emit-known-members", SHAPE);
  public static final Rule RETIRED_SHAPE_NOT_EMITTED = error("retired-shape-not-emitted", SHAPE);
  public static final Rule METADATA_IS_OBJECT = fatal("metadata-is-object", SHAPE);
  public static final Rule METADATA_RESERVED_KEY = warning("metadata-reserved-key", SHAPE);
  public static final Rule PASSTHROUGH_REQUIRED_FIELDS =
      fatal("passthrough-required-fields", SHAPE);
  public static final Rule CUSTOM_NAME_PREFIXED = info("custom-name-prefixed", SHAPE);
  public static final Rule SOURCE_TYPES_CLOSED = error("source-types-closed", SHAPE);
  public static final Rule FILE_PROVIDER_LOWERCASE = warning("file-provider-lowercase", SHAPE);
  public static final Rule MESSAGE_ID_UNIQUE = error("message-id-unique", SEQUENCE);

  // Versions

  public static final Rule PRODUCER_DECLARES_VERSION = warning("producer-declares-version", SHAPE);
  public static final Rule VERSION_FORMAT = error("version-format", SHAPE);
  public static final Rule NEWER_PRODUCER_ACCEPTED = warning("newer-producer-accepted", SHAPE);
  public static final Rule LOSSY_TRANSLATION_WARNS = warning("lossy-translation-warns", SHAPE);

  // Runs

  public static final Rule STREAM_OPENS_WITH_RUN_EVENT =
      fatal("stream-opens-with-run-event", SEQUENCE);
  public static final Rule RUN_START_NOT_NESTED = fatal("run-start-not-nested", SEQUENCE);
  public static final Rule NOTHING_AFTER_RUN_FINISHED =
      fatal("nothing-after-run-finished", SEQUENCE);
  public static final Rule NOTHING_AFTER_RUN_ERROR = fatal("nothing-after-run-error", SEQUENCE);
  public static final Rule RUN_ENDS_WITH_TERMINAL_EVENT =
      fatal("run-ends-with-terminal-event", SEQUENCE);
  public static final Rule RUN_IDS_AGREE = error("run-ids-agree", SEQUENCE);
  public static final Rule RUN_ID_UNIQUE = error("run-id-unique", SEQUENCE);
  public static final Rule RUN_THREAD_MATCHES_INPUT = error("run-thread-matches-input", SEQUENCE);
  public static final Rule REQUESTED_RUN_IS_LAST = error("requested-run-is-last", SEQUENCE);
  public static final Rule HISTORY_RESTATED_AS_SNAPSHOTS =
      error("history-restated-as-snapshots", SEQUENCE);
  public static final Rule OUTCOME_KNOWN = error("outcome-known", SHAPE);
  public static final Rule CANCEL_CLOSES_EVERYTHING = fatal("cancel-closes-everything", SEQUENCE);
  public static final Rule CANCEL_HAS_NO_RESULT = warning("cancel-has-no-result", SHAPE);
  public static final Rule CANCEL_HAS_NO_INTERRUPTS = error("cancel-has-no-interrupts", SHAPE);
  public static final Rule TIMESTAMP_IN_MILLISECONDS = info("timestamp-in-milliseconds", SHAPE);
  public static final Rule OUTCOME_AS_EXPECTED = error("outcome-as-expected", SEQUENCE);

  // Steps

  public static final Rule STEP_START_NEEDS_CLOSED_STEP =
      fatal("step-start-needs-closed-step", SEQUENCE);
  public static final Rule STEP_FINISH_NEEDS_OPEN_STEP =
      fatal("step-finish-needs-open-step", SEQUENCE);
  public static final Rule STEP_FINISH_SAME_OWNER = fatal("step-finish-same-owner", SEQUENCE);
  public static final Rule STEP_CLOSED_BEFORE_FINISH = fatal("step-closed-before-finish", SEQUENCE);

  // Usage

  public static final Rule USAGE_ENTRY_PER_MODEL = error("usage-entry-per-model", SHAPE);
  public static final Rule USAGE_CACHE_WITHIN_INPUT = error("usage-cache-within-input", SHAPE);
  public static final Rule USAGE_REASONING_WITHIN_OUTPUT =
      error("usage-reasoning-within-output", SHAPE);
  public static final Rule USAGE_TOTAL_IS_SUM = error("usage-total-is-sum", SHAPE);

  // Text messages

  public static final Rule TEXT_START_NEEDS_CLOSED_ID =
      fatal("text-start-needs-closed-id", SEQUENCE);
  public static final Rule TEXT_CONTENT_NEEDS_OPEN_MESSAGE =
      fatal("text-content-needs-open-message", SEQUENCE);
  public static final Rule TEXT_END_NEEDS_OPEN_MESSAGE =
      fatal("text-end-needs-open-message", SEQUENCE);
  public static final Rule TEXT_CLOSED_BEFORE_FINISH = fatal("text-closed-before-finish", SEQUENCE);
  public static final Rule TEXT_REOPEN_AGREES = error("text-reopen-agrees", SEQUENCE);
  public static final Rule SNAPSHOT_KEEPS_OPEN_ITEMS = warning("snapshot-keeps-open-items", STATE);

  // Chunks

  public static final Rule TEXT_CHUNK_FIRST_NEEDS_ID = fatal("text-chunk-first-needs-id", SEQUENCE);
  public static final Rule TOOL_CHUNK_FIRST_NEEDS_ID_AND_NAME =
      fatal("tool-chunk-first-needs-id-and-name", SEQUENCE);
  public static final Rule REASONING_CHUNK_FIRST_NEEDS_ID =
      fatal("reasoning-chunk-first-needs-id", SEQUENCE);
  public static final Rule CHUNK_REPEAT_AGREES = fatal("chunk-repeat-agrees", SEQUENCE);
  public static final Rule CHUNK_FORMS_NOT_MIXED = fatal("chunk-forms-not-mixed", SEQUENCE);
  public static final Rule CHUNK_CONTINUATION_UNAMBIGUOUS =
      fatal("chunk-continuation-unambiguous", SEQUENCE);

  // Tool calls

  public static final Rule TOOL_START_NEEDS_CLOSED_ID =
      fatal("tool-start-needs-closed-id", SEQUENCE);
  public static final Rule TOOL_ARGS_NEED_OPEN_CALL = fatal("tool-args-need-open-call", SEQUENCE);
  public static final Rule TOOL_END_NEEDS_OPEN_CALL = fatal("tool-end-needs-open-call", SEQUENCE);
  public static final Rule TOOL_CLOSED_BEFORE_FINISH = fatal("tool-closed-before-finish", SEQUENCE);
  public static final Rule TOOL_REOPEN_AGREES = error("tool-reopen-agrees", SEQUENCE);
  public static final Rule TOOL_RESULT_CONTENT_SHAPE = fatal("tool-result-content-shape", SHAPE);
  public static final Rule RESERVED_PARTS_NOT_EMITTED = error("reserved-parts-not-emitted", SHAPE);
  public static final Rule FRONTEND_CALL_NOT_ANSWERED =
      error("frontend-call-not-answered", SEQUENCE);
  public static final Rule FRONTEND_CALL_ENDS_IN_SUCCESS =
      warning("frontend-call-ends-in-success", SEQUENCE);
  public static final Rule FRONTEND_TOOL_ADVERTISED = info("frontend-tool-advertised", SEQUENCE);
  public static final Rule PENDING_IDS_SENT = warning("pending-ids-sent", SEQUENCE);
  public static final Rule PENDING_IDS_EXACT = error("pending-ids-exact", SEQUENCE);
  public static final Rule TOOL_ARGS_ARE_JSON = warning("tool-args-are-json", STATE);
  public static final Rule TOOL_RESULT_HAS_CALL = warning("tool-result-has-call", SEQUENCE);
  public static final Rule TOOL_RESULT_AFTER_END = warning("tool-result-after-end", SEQUENCE);
  public static final Rule TOOL_RESULT_ONCE = warning("tool-result-once", SEQUENCE);
  public static final Rule TOOL_PARENT_IS_ASSISTANT = warning("tool-parent-is-assistant", STATE);

  // The conversation

  public static final Rule TOOL_CALL_HAS_RESULT = warning("tool-call-has-result", STATE);
  public static final Rule TOOL_RESULT_FOLLOWS_CALL = warning("tool-result-follows-call", STATE);
  public static final Rule TOOL_CALL_SENT_ONCE = warning("tool-call-sent-once", STATE);
  public static final Rule TOOL_ARGS_HAVE_REQUIRED = warning("tool-args-have-required", STATE);
  public static final Rule TEXT_SENT_ONCE = warning("text-sent-once", STATE);
  public static final Rule ANSWER_NOT_EMPTY = warning("answer-not-empty", STATE);
  public static final Rule ANSWER_FOLLOWS_RESULTS = warning("answer-follows-results", STATE);

  // Reasoning

  public static final Rule SPAN_START_NEEDS_CLOSED_ID =
      fatal("span-start-needs-closed-id", SEQUENCE);
  public static final Rule SPAN_END_NEEDS_OPEN_SPAN = fatal("span-end-needs-open-span", SEQUENCE);
  public static final Rule SPAN_CLOSED_BEFORE_FINISH = fatal("span-closed-before-finish", SEQUENCE);
  public static final Rule REASONING_START_NEEDS_CLOSED_ID =
      fatal("reasoning-start-needs-closed-id", SEQUENCE);
  public static final Rule REASONING_CONTENT_NEEDS_OPEN_MESSAGE =
      fatal("reasoning-content-needs-open-message", SEQUENCE);
  public static final Rule REASONING_END_NEEDS_OPEN_MESSAGE =
      fatal("reasoning-end-needs-open-message", SEQUENCE);
  public static final Rule REASONING_CLOSED_BEFORE_FINISH =
      fatal("reasoning-closed-before-finish", SEQUENCE);
  public static final Rule ENCRYPTED_TARGET_KNOWN = error("encrypted-target-known", STATE);
  public static final Rule ENCRYPTED_TYPE_NEEDS_VALUE = error("encrypted-type-needs-value", SHAPE);
  public static final Rule ENCRYPTED_SUBTYPE_UNKNOWN_DROPPED =
      error("encrypted-subtype-unknown-dropped", SHAPE);

  // State and activities

  public static final Rule PATCH_WELL_FORMED = fatal("patch-well-formed", SHAPE);
  public static final Rule PATCH_OP_KNOWN = error("patch-op-known", SHAPE);
  public static final Rule STATE_DELTA_BASELINE = error("state-delta-baseline", STATE);
  public static final Rule ACTIVITY_DELTA_NEEDS_SNAPSHOT =
      error("activity-delta-needs-snapshot", STATE);
  public static final Rule ACTIVITY_PATCH_APPLIES = error("activity-patch-applies", STATE);
  public static final Rule ACTIVITY_CONTENT_STAYS_OBJECT =
      error("activity-content-stays-object", STATE);
  public static final Rule ACTIVITY_REPLACE_FALSE_SAME_OWNER =
      error("activity-replace-false-same-owner", SEQUENCE);

  // Subagents

  public static final Rule SUBAGENT_TAG_NOT_NULL = fatal("subagent-tag-not-null", SHAPE);
  public static final Rule RUN_EVENTS_UNTAGGED = error("run-events-untagged", SHAPE);
  public static final Rule SUBAGENT_EVENT_HAS_ID = fatal("subagent-event-has-id", SHAPE);
  public static final Rule SUBAGENT_START_NEEDS_INACTIVE_ID =
      fatal("subagent-start-needs-inactive-id", SEQUENCE);
  public static final Rule SUBAGENT_ID_NOT_REUSED = fatal("subagent-id-not-reused", SEQUENCE);
  public static final Rule SUBAGENT_ANNOUNCED_FIRST = error("subagent-announced-first", SEQUENCE);
  public static final Rule SUBAGENT_CLOSE_NEEDS_ACTIVE =
      fatal("subagent-close-needs-active", SEQUENCE);
  public static final Rule SUBAGENT_CLOSED_BEFORE_FINISH =
      fatal("subagent-closed-before-finish", SEQUENCE);
  public static final Rule SUBAGENT_PARENT_ANNOUNCED = fatal("subagent-parent-announced", SEQUENCE);
  public static final Rule SUBAGENT_LIFECYCLE_REPORTED =
      info("subagent-lifecycle-reported", SEQUENCE);
  public static final Rule SUBAGENT_OUTCOME_KNOWN = error("subagent-outcome-known", SHAPE);
  public static final Rule SUBAGENT_SUCCESS_HAS_NO_INTERRUPTS =
      error("subagent-success-has-no-interrupts", SHAPE);
  public static final Rule CONTINUATION_OWNER_AGREES = fatal("continuation-owner-agrees", SEQUENCE);
  public static final Rule TOOL_OWNER_MATCHES_PARENT = fatal("tool-owner-matches-parent", SEQUENCE);
  public static final Rule SUBAGENT_SILENT_AFTER_END =
      warning("subagent-silent-after-end", SEQUENCE);

  // Interrupts

  public static final Rule INTERRUPT_LIST_NOT_EMPTY = fatal("interrupt-list-not-empty", SHAPE);
  public static final Rule INTERRUPT_IDS_UNIQUE = error("interrupt-ids-unique", SHAPE);
  public static final Rule SUCCESS_HAS_NO_INTERRUPTS = error("success-has-no-interrupts", SHAPE);
  public static final Rule INTERRUPTED_RUN_IS_CLOSED = fatal("interrupted-run-is-closed", SEQUENCE);
  public static final Rule INTERRUPT_HAS_CALL = warning("interrupt-has-call", SEQUENCE);
  public static final Rule EXPIRY_IS_DATE_TIME = warning("expiry-is-date-time", SHAPE);

  // Requests

  public static final Rule INPUT_REQUIRED_FIELDS = fatal("input-required-fields", SHAPE);
  public static final Rule OUTGOING_INPUT_ENFORCED = fatal("outgoing-input-enforced", SHAPE);
  public static final Rule INPUT_UNKNOWN_TOLERATED = warning("input-unknown-tolerated", SHAPE);
  public static final Rule CONSUMER_DECLARES_VERSION = warning("consumer-declares-version", SHAPE);
  public static final Rule INPUT_HAS_NO_ACTIVITY = error("input-has-no-activity", SHAPE);
  public static final Rule FRONTEND_CALLS_ANSWERED_NEXT =
      error("frontend-calls-answered-next", SEQUENCE);
  public static final Rule ENCRYPTED_VALUE_ROUND_TRIPS =
      error("encrypted-value-round-trips", STATE);
  public static final Rule RESUME_ENTRY_SHAPE = error("resume-entry-shape", SHAPE);
  public static final Rule RESUME_NAMES_OPEN_INTERRUPT =
      error("resume-names-open-interrupt", SEQUENCE);
  public static final Rule RESUME_COVERS_EVERY_INTERRUPT =
      error("resume-covers-every-interrupt", SEQUENCE);
  public static final Rule RESUME_CONTINUES_THREAD = error("resume-continues-thread", SEQUENCE);
  public static final Rule EXPIRED_INTERRUPT_ONLY_CANCELLED =
      error("expired-interrupt-only-cancelled", SEQUENCE);

  // Frames

  public static final Rule SSE_ONE_EVENT_PER_FRAME = fatal("sse-one-event-per-frame", FRAMING);
  public static final Rule SSE_LF_LINE_ENDINGS = error("sse-lf-line-endings", FRAMING);
  public static final Rule SSE_LINES_ARE_FIELDS = warning("sse-lines-are-fields", FRAMING);
  public static final Rule SSE_LAST_EVENT_ENDS_WITH_BLANK_LINE =
      warning("sse-last-event-ends-with-blank-line", FRAMING);
  public static final Rule JSON_KEYS_UNIQUE = warning("json-keys-unique", FRAMING);
  public static final Rule TEXT_IS_UTF8 = warning("text-is-utf8", FRAMING);
  public static final Rule EVENT_FITS_OFFICIAL_CLIENT =
      warning("event-fits-official-client", FRAMING);
  public static final Rule PROTO_FRAME_LAYOUT = fatal("proto-frame-layout", FRAMING);
  public static final Rule PROTO_UNDECODABLE_FRAME_FATAL =
      fatal("proto-undecodable-frame-fatal", FRAMING);
  public static final Rule PROTO_PARTIAL_FRAME_IS_TRUNCATION =
      fatal("proto-partial-frame-is-truncation", FRAMING);
  public static final Rule PROTO_UNKNOWN_ARM_DROPPED = error("proto-unknown-arm-dropped", FRAMING);
  public static final Rule RECORDING_IS_READABLE = fatal("recording-is-readable", FRAMING);
  public static final Rule WITHIN_LIMITS = fatal("within-limits", FRAMING);

  // HTTP

  public static final Rule SSE_RESPONSE_SHAPE = error("sse-response-shape", FRAMING);
  public static final Rule SSE_CLOSED_AFTER_LAST_RUN = error("sse-closed-after-last-run", FRAMING);
  public static final Rule HTTP_REFUSAL_IS_STATUS = error("http-refusal-is-status", FRAMING);
  public static final Rule INPUT_MALFORMED_REFUSED = error("input-malformed-refused", FRAMING);
  public static final Rule PROTO_OTHERWISE_SSE = error("proto-otherwise-sse", FRAMING);
  public static final Rule PROTO_CONTENT_TYPE_EXACT = error("proto-content-type-exact", FRAMING);

  private final String id;
  private final Layer layer;
  private final Severity severity;
  private final boolean failsConsumer;

  Rule(String id, Layer layer, Severity severity, boolean failsConsumer) {
    this.id = id;
    this.layer = layer;
    this.severity = severity;
    this.failsConsumer = failsConsumer;
  }

  private static Rule fatal(String id, Layer layer) {
    return register(new Rule(id, layer, Severity.ERROR, true));
  }

  private static Rule error(String id, Layer layer) {
    return register(new Rule(id, layer, Severity.ERROR, false));
  }

  private static Rule warning(String id, Layer layer) {
    return register(new Rule(id, layer, Severity.WARNING, false));
  }

  private static Rule info(String id, Layer layer) {
    return register(new Rule(id, layer, Severity.INFO, false));
  }

  private static Rule register(Rule rule) {
    ALL.add(rule);
    return rule;
  }

  /** Returns every rule, grouped by {@linkplain #topic() topic}. */
  public static List<Rule> all() {
    Map<String, List<Rule>> topics = new LinkedHashMap<>();
    Stream.concat(ALL.stream(), RuleCatalogue.Kit.RULES.values().stream())
        .forEach(rule -> topics.computeIfAbsent(rule.topic(), t -> new ArrayList<>()).add(rule));
    return topics.values().stream().flatMap(List::stream).toList();
  }

  /** Returns the rule with this id, if there is one. */
  public static Optional<Rule> find(String id) {
    Objects.requireNonNull(id, "id");
    for (Rule rule : ALL) {
      if (rule.id.equals(id)) {
        return Optional.of(rule);
      }
    }
    return Optional.ofNullable(RuleCatalogue.Kit.RULES.get(id));
  }

  /**
   * Returns the rule with this id.
   *
   * @throws IllegalArgumentException if there is none; the message suggests a similar id
   */
  public static Rule of(String id) {
    return find(id).orElseThrow(() -> new IllegalArgumentException(RuleCatalogue.noSuchRule(id)));
  }

  /** Returns the id, such as {@code step-finish-needs-open-step}. */
  public String id() {
    return id;
  }

  /** Returns the level at which a breach shows. */
  public Layer layer() {
    return layer;
  }

  /** Returns how much a breach weighs when the sender is judged. A finding may differ. */
  public Severity severity() {
    return severity;
  }

  /**
   * Returns whether a breach usually makes a conforming receiver give up. {@link
   * Finding#failsConsumer()} has the answer for one breach.
   */
  public boolean failsConsumer() {
    return failsConsumer;
  }

  /**
   * Returns the page of the specification that lays the rule down, or that an advisory is about.
   */
  public URI specification() {
    return URI.create("https://docs.ag-ui.com/spec/1.0/" + RuleCatalogue.entry(this).page());
  }

  /** Returns whether the rule is this library's own, and not the specification's. */
  public boolean isAdvisory() {
    return RuleCatalogue.entry(this).advisory();
  }

  /** Returns the heading that the rule is listed under, such as "Steps". */
  public String topic() {
    return RuleCatalogue.entry(this).topic();
  }

  /** Returns the rule as one sentence, with code between backticks. */
  public String summary() {
    return RuleCatalogue.entry(this).summary();
  }

  /** Returns what to change so that the rule holds, with code between backticks. */
  public String mend() {
    return RuleCatalogue.entry(this).fix();
  }

  /** Returns when the rule can be checked, or why it cannot; null if any recording shows it. */
  public @Nullable String note() {
    return RuleCatalogue.entry(this).note();
  }

  /**
   * Returns a short recording or request that breaks this rule and no other, or null if no saved
   * file can. A protobuf recording is given in hexadecimal, one frame to a line.
   */
  public @Nullable String failingExample() {
    return RuleCatalogue.entry(this).failing();
  }

  /**
   * Returns the {@linkplain #failingExample() failing example} put right, or null if it has none.
   */
  public @Nullable String mendedExample() {
    return RuleCatalogue.entry(this).fixed();
  }

  /** Returns the id. */
  @Override
  public String toString() {
    return id;
  }
}
