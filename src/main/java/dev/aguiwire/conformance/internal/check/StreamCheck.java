package dev.aguiwire.conformance.internal.check;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Layer;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Engine;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.rules.ProducerRules;
import dev.aguiwire.stream.internal.rules.Uncertainty;
import org.jspecify.annotations.Nullable;

/** Runs one stream's events through the consumer's engine, and then past the producer's rules. */
public final class StreamCheck implements Engine.Observer {
  private final Cursor cursor;
  private final Engine engine;
  private final Uncertainty uncertainty;
  private final Misspellings misspellings;
  private final FieldRules fields;
  private final ConversationRules conversation;
  private final @Nullable ProducerRules producerRules;
  private final @Nullable ExpectedOutcome expected;
  private @Nullable JsonObject recorded;
  private @Nullable String requestFault;
  private boolean truncationReported;
  private boolean ended;
  private long lastFatalEvent;

  public StreamCheck(
      FindingLog log,
      Policy policy,
      ProtocolVersion version,
      Limits limits,
      @Nullable RunAgentInput request) {
    this.cursor = new Cursor(log);
    this.uncertainty = new Uncertainty(request);
    this.misspellings = new Misspellings(cursor, policy);

    EngineOptions options = EngineOptions.DEFAULT.withProtocolVersion(version).withLimits(limits);
    this.engine = new Engine(options, request, this);
    this.fields = new FieldRules(cursor);
    this.conversation = new ConversationRules(engine.account(), cursor, uncertainty, request);
    this.expected =
        policy.outcomes().isEmpty() ? null : new ExpectedOutcome(engine.account(), cursor, policy);
    this.producerRules =
        policy.judgesSender()
            ? new ProducerRules(engine.account(), cursor, uncertainty, request)
            : null;
  }

  public Cursor cursor() {
    return cursor;
  }

  /** Says why the request that came with the stream could not be used, if it could not. */
  public void requestWasMalformed(@Nullable String fault) {
    requestFault = fault;
  }

  /** Checks an event that holds nothing unknown. */
  public void accept(Event event) {
    cursor.setType(event.type().value());
    uncertainty.arriving(event.type());
    engine.accept(event);
    cursor.finishEvent();
  }

  public void accept(JsonValue json) {
    recorded = json instanceof JsonObject object ? object : null;
    JsonValue type = recorded == null ? null : recorded.get("type");
    cursor.setType(type instanceof JsonString name ? name.value() : null);
    uncertainty.arriving(type instanceof JsonString name ? EventType.of(name.value()) : null);
    engine.accept(json);
    recorded = null;
    cursor.finishEvent();
  }

  /** Passes over an event that was reported as unreadable. */
  void unreadable() {
    uncertainty.lose(null);
    engine.unreadable();
  }

  public void truncate(Finding finding) {
    truncate(finding, Place.NOWHERE);
  }

  /** Reports a truncation that the framing shows, in place of the one that the engine will find. */
  public void truncate(Finding finding, Place place) {
    truncationReported = true;
    cursor.report(finding, place);
  }

  public void end() {
    ended = true;
    engine.end();
    if (producerRules != null) {
      producerRules.end();
    }
    if (expected != null) {
      expected.end();
    }
  }

  /** Reports what was held back for later events to explain, however the check ended. */
  public void release() {
    misspellings.release();
  }

  @Override
  public void onFinding(Finding finding) {
    if (ended) {
      if (!truncationReported && !misspellings.accountFor(finding, true)) {
        cursor.report(finding, new Place(-1, cursor.line(), null));
      }
      return;
    }
    Finding judged = uncertainty.judge(finding, engine.account().stateIsKnown());
    if (judged != null && !followsFromItsShape(finding) && !isOfMisspelling(judged)) {
      cursor.report(judged, cursor.here());
    }
    cursor.markFaulted(finding.pointer());
    if (finding.failsConsumer()) {
      lastFatalEvent = cursor.count();
    }
  }

  private boolean isOfMisspelling(Finding finding) {
    if (recorded != null && misspellings.hold(finding, recorded)) {
      uncertainty.misspelt(finding);
      return true;
    }
    return misspellings.accountFor(finding, false);
  }

  /** Whether the field is already reported. A finding is never dropped if the verdict needs it. */
  private boolean followsFromItsShape(Finding finding) {
    String pointer = finding.pointer();
    return pointer != null
        && finding.rule().layer() != Layer.SHAPE
        && cursor.isFaulted(pointer)
        && (!finding.failsConsumer() || lastFatalEvent == cursor.count());
  }

  @Override
  public void onEnforced(Event event) {
    uncertainty.enforced(event, cursor);
    if (requestFault != null && event instanceof RunStartedEvent) {
      String message = "a run started although its request is malformed: " + requestFault;
      cursor.report(Finding.of(Rule.INPUT_MALFORMED_REFUSED, message));
      requestFault = null;
    }
    if (producerRules != null) {
      fields.check(event);
      producerRules.recorded(event);
    }
  }

  @Override
  public void onJudged(Lookup lookup) {
    if (lookup.event() instanceof RunStartedEvent) {
      misspellings.release();
    }
    if (producerRules != null) {
      producerRules.judge(lookup);
      conversation.judge(lookup);
    }
    if (expected != null) {
      expected.accept(lookup.event());
    }
  }
}
