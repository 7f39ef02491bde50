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

  public static final Rule EVENT_HAS_TYPE = fatal("event-has-type", SHAPE, Page.MODEL);
  public static final Rule MALFORMED_VALUE_FATAL =
      fatal("malformed-value-fatal", SHAPE, Page.PROCESSING);
  public static final Rule OPTIONAL_OMITTED_NOT_NULL =
      fatal("optional-omitted-not-null", SHAPE, Page.MODEL);
  public static final Rule EMIT_KNOWN_EVENT_TYPES =
      error("emit-known-event-types", SHAPE, Page.PROCESSING);
  public static final Rule EMIT_KNOWN_MEMBERS =
      error("emit-known-members", SHAPE, Page.ARCHITECTURE);
  public static final Rule RETIRED_SHAPE_NOT_EMITTED =
      error("retired-shape-not-emitted", SHAPE, Page.VERSIONING);
  public static final Rule METADATA_IS_OBJECT = fatal("metadata-is-object", SHAPE, Page.METADATA);
  public static final Rule METADATA_RESERVED_KEY =
      warning("metadata-reserved-key", SHAPE, Page.METADATA);
  public static final Rule PASSTHROUGH_REQUIRED_FIELDS =
      fatal("passthrough-required-fields", SHAPE, Page.PASSTHROUGH);
  public static final Rule CUSTOM_NAME_PREFIXED =
      info("custom-name-prefixed", SHAPE, Page.PASSTHROUGH);
  public static final Rule SOURCE_TYPES_CLOSED = error("source-types-closed", SHAPE, Page.INPUT);
  public static final Rule FILE_PROVIDER_LOWERCASE =
      warning("file-provider-lowercase", SHAPE, Page.INPUT);
  public static final Rule MESSAGE_ID_UNIQUE = error("message-id-unique", SEQUENCE, Page.MODEL);

  // Versions

  public static final Rule PRODUCER_DECLARES_VERSION =
      warning("producer-declares-version", SHAPE, Page.VERSIONING);
  public static final Rule VERSION_FORMAT = error("version-format", SHAPE, Page.VERSIONING);
  public static final Rule NEWER_PRODUCER_ACCEPTED =
      warning("newer-producer-accepted", SHAPE, Page.VERSIONING);
  public static final Rule LOSSY_TRANSLATION_WARNS =
      warning("lossy-translation-warns", SHAPE, Page.VERSIONING);

  // Runs

  public static final Rule STREAM_OPENS_WITH_RUN_EVENT =
      fatal("stream-opens-with-run-event", SEQUENCE, Page.LIFECYCLE);
  public static final Rule RUN_START_NOT_NESTED =
      fatal("run-start-not-nested", SEQUENCE, Page.LIFECYCLE);
  public static final Rule NOTHING_AFTER_RUN_FINISHED =
      fatal("nothing-after-run-finished", SEQUENCE, Page.LIFECYCLE);
  public static final Rule NOTHING_AFTER_RUN_ERROR =
      fatal("nothing-after-run-error", SEQUENCE, Page.LIFECYCLE);
  public static final Rule RUN_ENDS_WITH_TERMINAL_EVENT =
      fatal("run-ends-with-terminal-event", SEQUENCE, Page.TRANSPORTS);
  public static final Rule RUN_IDS_AGREE = error("run-ids-agree", SEQUENCE, Page.INPUT);
  public static final Rule RUN_ID_UNIQUE = error("run-id-unique", SEQUENCE, Page.MODEL);
  public static final Rule RUN_THREAD_MATCHES_INPUT =
      error("run-thread-matches-input", SEQUENCE, Page.INPUT);
  public static final Rule REQUESTED_RUN_IS_LAST =
      error("requested-run-is-last", SEQUENCE, Page.INPUT);
  public static final Rule HISTORY_RESTATED_AS_SNAPSHOTS =
      error("history-restated-as-snapshots", SEQUENCE, Page.LIFECYCLE);
  public static final Rule OUTCOME_KNOWN = error("outcome-known", SHAPE, Page.LIFECYCLE);
  public static final Rule CANCEL_CLOSES_EVERYTHING =
      fatal("cancel-closes-everything", SEQUENCE, Page.LIFECYCLE);
  public static final Rule CANCEL_HAS_NO_RESULT =
      warning("cancel-has-no-result", SHAPE, Page.LIFECYCLE);
  public static final Rule CANCEL_HAS_NO_INTERRUPTS =
      error("cancel-has-no-interrupts", SHAPE, Page.LIFECYCLE);
  public static final Rule TIMESTAMP_IN_MILLISECONDS =
      info("timestamp-in-milliseconds", SHAPE, Page.MODEL);
  public static final Rule OUTCOME_AS_EXPECTED =
      error("outcome-as-expected", SEQUENCE, Page.LIFECYCLE);

  // Steps

  public static final Rule STEP_START_NEEDS_CLOSED_STEP =
      fatal("step-start-needs-closed-step", SEQUENCE, Page.LIFECYCLE);
  public static final Rule STEP_FINISH_NEEDS_OPEN_STEP =
      fatal("step-finish-needs-open-step", SEQUENCE, Page.LIFECYCLE);
  public static final Rule STEP_FINISH_SAME_OWNER =
      fatal("step-finish-same-owner", SEQUENCE, Page.SUBAGENTS);
  public static final Rule STEP_CLOSED_BEFORE_FINISH =
      fatal("step-closed-before-finish", SEQUENCE, Page.LIFECYCLE);

  // Usage

  public static final Rule USAGE_ENTRY_PER_MODEL =
      error("usage-entry-per-model", SHAPE, Page.LIFECYCLE);
  public static final Rule USAGE_CACHE_WITHIN_INPUT =
      error("usage-cache-within-input", SHAPE, Page.LIFECYCLE);
  public static final Rule USAGE_REASONING_WITHIN_OUTPUT =
      error("usage-reasoning-within-output", SHAPE, Page.LIFECYCLE);
  public static final Rule USAGE_TOTAL_IS_SUM = error("usage-total-is-sum", SHAPE, Page.LIFECYCLE);

  // Text messages

  public static final Rule TEXT_START_NEEDS_CLOSED_ID =
      fatal("text-start-needs-closed-id", SEQUENCE, Page.TEXT);
  public static final Rule TEXT_CONTENT_NEEDS_OPEN_MESSAGE =
      fatal("text-content-needs-open-message", SEQUENCE, Page.TEXT);
  public static final Rule TEXT_END_NEEDS_OPEN_MESSAGE =
      fatal("text-end-needs-open-message", SEQUENCE, Page.TEXT);
  public static final Rule TEXT_CLOSED_BEFORE_FINISH =
      fatal("text-closed-before-finish", SEQUENCE, Page.TEXT);
  public static final Rule TEXT_REOPEN_AGREES = error("text-reopen-agrees", SEQUENCE, Page.TEXT);
  public static final Rule SNAPSHOT_KEEPS_OPEN_ITEMS =
      warning("snapshot-keeps-open-items", STATE, Page.STATE);

  // Chunks

  public static final Rule TEXT_CHUNK_FIRST_NEEDS_ID =
      fatal("text-chunk-first-needs-id", SEQUENCE, Page.STREAMING);
  public static final Rule TOOL_CHUNK_FIRST_NEEDS_ID_AND_NAME =
      fatal("tool-chunk-first-needs-id-and-name", SEQUENCE, Page.STREAMING);
  public static final Rule REASONING_CHUNK_FIRST_NEEDS_ID =
      fatal("reasoning-chunk-first-needs-id", SEQUENCE, Page.STREAMING);
  public static final Rule CHUNK_REPEAT_AGREES =
      fatal("chunk-repeat-agrees", SEQUENCE, Page.STREAMING);
  public static final Rule CHUNK_FORMS_NOT_MIXED =
      fatal("chunk-forms-not-mixed", SEQUENCE, Page.STREAMING);
  public static final Rule CHUNK_CONTINUATION_UNAMBIGUOUS =
      fatal("chunk-continuation-unambiguous", SEQUENCE, Page.STREAMING);

  // Tool calls

  public static final Rule TOOL_START_NEEDS_CLOSED_ID =
      fatal("tool-start-needs-closed-id", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_ARGS_NEED_OPEN_CALL =
      fatal("tool-args-need-open-call", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_END_NEEDS_OPEN_CALL =
      fatal("tool-end-needs-open-call", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_CLOSED_BEFORE_FINISH =
      fatal("tool-closed-before-finish", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_REOPEN_AGREES = error("tool-reopen-agrees", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_RESULT_CONTENT_SHAPE =
      fatal("tool-result-content-shape", SHAPE, Page.TOOLS);
  public static final Rule RESERVED_PARTS_NOT_EMITTED =
      error("reserved-parts-not-emitted", SHAPE, Page.TOOLS);
  public static final Rule FRONTEND_CALL_NOT_ANSWERED =
      error("frontend-call-not-answered", SEQUENCE, Page.TOOLS);
  public static final Rule FRONTEND_CALL_ENDS_IN_SUCCESS =
      warning("frontend-call-ends-in-success", SEQUENCE, Page.TOOLS);
  public static final Rule FRONTEND_TOOL_ADVERTISED =
      info("frontend-tool-advertised", SEQUENCE, Page.TOOLS);
  public static final Rule PENDING_IDS_SENT = warning("pending-ids-sent", SEQUENCE, Page.TOOLS);
  public static final Rule PENDING_IDS_EXACT = error("pending-ids-exact", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_ARGS_ARE_JSON = warning("tool-args-are-json", STATE, Page.TOOLS);
  public static final Rule TOOL_RESULT_HAS_CALL =
      warning("tool-result-has-call", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_RESULT_AFTER_END =
      warning("tool-result-after-end", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_RESULT_ONCE = warning("tool-result-once", SEQUENCE, Page.TOOLS);
  public static final Rule TOOL_PARENT_IS_ASSISTANT =
      warning("tool-parent-is-assistant", STATE, Page.TOOLS);

  // The conversation

  public static final Rule TOOL_CALL_HAS_RESULT =
      warning("tool-call-has-result", STATE, Page.TOOLS);
  public static final Rule TOOL_RESULT_FOLLOWS_CALL =
      warning("tool-result-follows-call", STATE, Page.TOOLS);
  public static final Rule TOOL_CALL_SENT_ONCE = warning("tool-call-sent-once", STATE, Page.TOOLS);
  public static final Rule TOOL_ARGS_HAVE_REQUIRED =
      warning("tool-args-have-required", STATE, Page.TOOLS);
  public static final Rule TEXT_SENT_ONCE = warning("text-sent-once", STATE, Page.TEXT);
  public static final Rule ANSWER_NOT_EMPTY = warning("answer-not-empty", STATE, Page.TEXT);
  public static final Rule ANSWER_FOLLOWS_RESULTS =
      warning("answer-follows-results", STATE, Page.TEXT);

  // Reasoning

  public static final Rule SPAN_START_NEEDS_CLOSED_ID =
      fatal("span-start-needs-closed-id", SEQUENCE, Page.REASONING);
  public static final Rule SPAN_END_NEEDS_OPEN_SPAN =
      fatal("span-end-needs-open-span", SEQUENCE, Page.REASONING);
  public static final Rule SPAN_CLOSED_BEFORE_FINISH =
      fatal("span-closed-before-finish", SEQUENCE, Page.REASONING);
  public static final Rule REASONING_START_NEEDS_CLOSED_ID =
      fatal("reasoning-start-needs-closed-id", SEQUENCE, Page.REASONING);
  public static final Rule REASONING_CONTENT_NEEDS_OPEN_MESSAGE =
      fatal("reasoning-content-needs-open-message", SEQUENCE, Page.REASONING);
  public static final Rule REASONING_END_NEEDS_OPEN_MESSAGE =
      fatal("reasoning-end-needs-open-message", SEQUENCE, Page.REASONING);
  public static final Rule REASONING_CLOSED_BEFORE_FINISH =
      fatal("reasoning-closed-before-finish", SEQUENCE, Page.REASONING);
  public static final Rule ENCRYPTED_TARGET_KNOWN =
      error("encrypted-target-known", STATE, Page.REASONING);
  public static final Rule ENCRYPTED_TYPE_NEEDS_VALUE =
      error("encrypted-type-needs-value", SHAPE, Page.REASONING);
  public static final Rule ENCRYPTED_SUBTYPE_UNKNOWN_DROPPED =
      error("encrypted-subtype-unknown-dropped", SHAPE, Page.REASONING);

  // State and activities

  public static final Rule PATCH_WELL_FORMED = fatal("patch-well-formed", SHAPE, Page.PATCHES);
  public static final Rule PATCH_OP_KNOWN = error("patch-op-known", SHAPE, Page.PATCHES);
  public static final Rule STATE_DELTA_BASELINE = error("state-delta-baseline", STATE, Page.INPUT);
  public static final Rule ACTIVITY_DELTA_NEEDS_SNAPSHOT =
      error("activity-delta-needs-snapshot", STATE, Page.ACTIVITY);
  public static final Rule ACTIVITY_PATCH_APPLIES =
      error("activity-patch-applies", STATE, Page.ACTIVITY);
  public static final Rule ACTIVITY_CONTENT_STAYS_OBJECT =
      error("activity-content-stays-object", STATE, Page.ACTIVITY);
  public static final Rule ACTIVITY_REPLACE_FALSE_SAME_OWNER =
      error("activity-replace-false-same-owner", SEQUENCE, Page.ACTIVITY);

  // Subagents

  public static final Rule SUBAGENT_TAG_NOT_NULL =
      fatal("subagent-tag-not-null", SHAPE, Page.SUBAGENTS);
  public static final Rule RUN_EVENTS_UNTAGGED = error("run-events-untagged", SHAPE, Page.MODEL);
  public static final Rule SUBAGENT_EVENT_HAS_ID =
      fatal("subagent-event-has-id", SHAPE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_START_NEEDS_INACTIVE_ID =
      fatal("subagent-start-needs-inactive-id", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_ID_NOT_REUSED =
      fatal("subagent-id-not-reused", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_ANNOUNCED_FIRST =
      error("subagent-announced-first", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_CLOSE_NEEDS_ACTIVE =
      fatal("subagent-close-needs-active", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_CLOSED_BEFORE_FINISH =
      fatal("subagent-closed-before-finish", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_PARENT_ANNOUNCED =
      fatal("subagent-parent-announced", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_LIFECYCLE_REPORTED =
      info("subagent-lifecycle-reported", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_OUTCOME_KNOWN =
      error("subagent-outcome-known", SHAPE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_SUCCESS_HAS_NO_INTERRUPTS =
      error("subagent-success-has-no-interrupts", SHAPE, Page.SUBAGENTS);
  public static final Rule CONTINUATION_OWNER_AGREES =
      fatal("continuation-owner-agrees", SEQUENCE, Page.SUBAGENTS);
  public static final Rule TOOL_OWNER_MATCHES_PARENT =
      fatal("tool-owner-matches-parent", SEQUENCE, Page.SUBAGENTS);
  public static final Rule SUBAGENT_SILENT_AFTER_END =
      warning("subagent-silent-after-end", SEQUENCE, Page.SUBAGENTS);

  // Interrupts

  public static final Rule INTERRUPT_LIST_NOT_EMPTY =
      fatal("interrupt-list-not-empty", SHAPE, Page.INTERRUPTS);
  public static final Rule INTERRUPT_IDS_UNIQUE =
      error("interrupt-ids-unique", SHAPE, Page.INTERRUPTS);
  public static final Rule SUCCESS_HAS_NO_INTERRUPTS =
      error("success-has-no-interrupts", SHAPE, Page.INTERRUPTS);
  public static final Rule INTERRUPTED_RUN_IS_CLOSED =
      fatal("interrupted-run-is-closed", SEQUENCE, Page.INTERRUPTS);
  public static final Rule INTERRUPT_HAS_CALL =
      warning("interrupt-has-call", SEQUENCE, Page.INTERRUPTS);
  public static final Rule EXPIRY_IS_DATE_TIME =
      warning("expiry-is-date-time", SHAPE, Page.INTERRUPTS);

  // Requests

  public static final Rule INPUT_REQUIRED_FIELDS =
      fatal("input-required-fields", SHAPE, Page.INPUT);
  public static final Rule OUTGOING_INPUT_ENFORCED =
      fatal("outgoing-input-enforced", SHAPE, Page.PROCESSING);
  public static final Rule INPUT_UNKNOWN_TOLERATED =
      warning("input-unknown-tolerated", SHAPE, Page.INPUT);
  public static final Rule CONSUMER_DECLARES_VERSION =
      warning("consumer-declares-version", SHAPE, Page.VERSIONING);
  public static final Rule INPUT_HAS_NO_ACTIVITY =
      error("input-has-no-activity", SHAPE, Page.INPUT);
  public static final Rule FRONTEND_CALLS_ANSWERED_NEXT =
      error("frontend-calls-answered-next", SEQUENCE, Page.TOOLS);
  public static final Rule ENCRYPTED_VALUE_ROUND_TRIPS =
      error("encrypted-value-round-trips", STATE, Page.REASONING);
  public static final Rule RESUME_ENTRY_SHAPE = error("resume-entry-shape", SHAPE, Page.INTERRUPTS);
  public static final Rule RESUME_NAMES_OPEN_INTERRUPT =
      error("resume-names-open-interrupt", SEQUENCE, Page.INTERRUPTS);
  public static final Rule RESUME_COVERS_EVERY_INTERRUPT =
      error("resume-covers-every-interrupt", SEQUENCE, Page.INTERRUPTS);
  public static final Rule RESUME_CONTINUES_THREAD =
      error("resume-continues-thread", SEQUENCE, Page.INTERRUPTS);
  public static final Rule EXPIRED_INTERRUPT_ONLY_CANCELLED =
      error("expired-interrupt-only-cancelled", SEQUENCE, Page.INTERRUPTS);

  // Frames

  public static final Rule SSE_ONE_EVENT_PER_FRAME =
      fatal("sse-one-event-per-frame", FRAMING, Page.SSE);
  public static final Rule SSE_LF_LINE_ENDINGS = error("sse-lf-line-endings", FRAMING, Page.SSE);
  public static final Rule SSE_LINES_ARE_FIELDS =
      warning("sse-lines-are-fields", FRAMING, Page.SSE);
  public static final Rule SSE_LAST_EVENT_ENDS_WITH_BLANK_LINE =
      warning("sse-last-event-ends-with-blank-line", FRAMING, Page.SSE);
  public static final Rule JSON_KEYS_UNIQUE = warning("json-keys-unique", FRAMING, Page.MODEL);
  public static final Rule TEXT_IS_UTF8 = warning("text-is-utf8", FRAMING, Page.SSE);
  public static final Rule EVENT_FITS_OFFICIAL_CLIENT =
      warning("event-fits-official-client", FRAMING, Page.TRANSPORTS);
  public static final Rule PROTO_FRAME_LAYOUT = fatal("proto-frame-layout", FRAMING, Page.PROTOBUF);
  public static final Rule PROTO_UNDECODABLE_FRAME_FATAL =
      fatal("proto-undecodable-frame-fatal", FRAMING, Page.PROTOBUF);
  public static final Rule PROTO_PARTIAL_FRAME_IS_TRUNCATION =
      fatal("proto-partial-frame-is-truncation", FRAMING, Page.PROTOBUF);
  public static final Rule PROTO_UNKNOWN_ARM_DROPPED =
      error("proto-unknown-arm-dropped", FRAMING, Page.PROCESSING);
  public static final Rule RECORDING_IS_READABLE =
      fatal("recording-is-readable", FRAMING, Page.TRANSPORTS);
  public static final Rule WITHIN_LIMITS = fatal("within-limits", FRAMING, Page.PROCESSING);

  // HTTP

  public static final Rule SSE_RESPONSE_SHAPE = error("sse-response-shape", FRAMING, Page.SSE);
  public static final Rule SSE_CLOSED_AFTER_LAST_RUN =
      error("sse-closed-after-last-run", FRAMING, Page.SSE);
  public static final Rule HTTP_REFUSAL_IS_STATUS =
      error("http-refusal-is-status", FRAMING, Page.SSE);
  public static final Rule INPUT_MALFORMED_REFUSED =
      error("input-malformed-refused", FRAMING, Page.INPUT);
  public static final Rule PROTO_OTHERWISE_SSE =
      error("proto-otherwise-sse", FRAMING, Page.PROTOBUF);
  public static final Rule PROTO_CONTENT_TYPE_EXACT =
      error("proto-content-type-exact", FRAMING, Page.PROTOBUF);

  private final String id;
  private final Layer layer;
  private final Severity severity;
  private final boolean failsConsumer;
  private final String page;

  Rule(String id, Layer layer, Severity severity, boolean failsConsumer, String page) {
    this.id = id;
    this.layer = layer;
    this.severity = severity;
    this.failsConsumer = failsConsumer;
    this.page = page;
  }

  private static Rule fatal(String id, Layer layer, String page) {
    return register(new Rule(id, layer, Severity.ERROR, true, page));
  }

  private static Rule error(String id, Layer layer, String page) {
    return register(new Rule(id, layer, Severity.ERROR, false, page));
  }

  private static Rule warning(String id, Layer layer, String page) {
    return register(new Rule(id, layer, Severity.WARNING, false, page));
  }

  private static Rule info(String id, Layer layer, String page) {
    return register(new Rule(id, layer, Severity.INFO, false, page));
  }

  private static Rule register(Rule rule) {
    ALL.add(rule);
    return rule;
  }

  /** Returns every rule, grouped by {@linkplain #topic() topic}. */
  public static List<Rule> all() {
    Map<String, List<Rule>> topics = new LinkedHashMap<>();
    Stream.concat(ALL.stream(), RuleCatalogue.KIT_RULES.values().stream())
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
    return Optional.ofNullable(RuleCatalogue.KIT_RULES.get(id));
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
    return URI.create("https://docs.ag-ui.com/spec/1.0/" + page);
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

  /** Pages of the specification. They are constants, so this class is never loaded. */
  private static final class Page {
    static final String ARCHITECTURE = "architecture";
    static final String MODEL = "basic";
    static final String METADATA = "basic/metadata";
    static final String INTERRUPTS = "basic/patterns/interrupt-resume";
    static final String PATCHES = "basic/patterns/snapshots";
    static final String STREAMING = "basic/patterns/streaming";
    static final String PROCESSING = "basic/processing";
    static final String INPUT = "basic/run-input";
    static final String TRANSPORTS = "basic/transports";
    static final String PROTOBUF = "basic/transports/http-protobuf";
    static final String SSE = "basic/transports/http-sse";
    static final String VERSIONING = "basic/versioning";
    static final String ACTIVITY = "events/activity";
    static final String LIFECYCLE = "events/lifecycle";
    static final String PASSTHROUGH = "events/passthrough";
    static final String REASONING = "events/reasoning";
    static final String STATE = "events/state";
    static final String SUBAGENTS = "events/subagents";
    static final String TEXT = "events/text-messages";
    static final String TOOLS = "events/tool-calls";

    private Page() {}
  }
}
