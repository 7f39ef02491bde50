package dev.aguiwire.stream.internal;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.expand.ChunkExpander;
import dev.aguiwire.stream.internal.reduce.Reduction;
import dev.aguiwire.stream.internal.rules.OrderRules;
import dev.aguiwire.stream.internal.rules.TargetRules;
import dev.aguiwire.stream.internal.translate.Enforcer;
import dev.aguiwire.stream.internal.translate.RetiredShapes;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stages for one stream, joined: translate, enforce, expand, verify, reduce.
 *
 * <p>A checker's engine reports every finding and goes on; a consumer's does nothing more after the
 * first fatal one. All that an event leads to is reported before the call that gave it returns.
 * Only a limit makes it throw. Not thread-safe.
 */
public final class Engine {
  /** Hears what the engine finds and delivers. */
  public interface Observer {
    /** A breach, with a pointer but no position. */
    void onFinding(Finding finding);

    /** An event as it stands after translation and stripping, before chunks are expanded. */
    default void onEnforced(Event event) {}

    /** An expanded event that makes sense where it is, before the account takes it in. */
    default void onJudged(Lookup lookup) {}

    /** The same event, once it is in the account and, for a consumer, in the messages. */
    default void onApplied(Lookup lookup) {}
  }

  private final ProtocolVersion protocol;
  private final Observer observer;
  private final boolean recovers;
  private final RetiredShapes retired;
  private final Enforcer enforcer;
  private final ChunkExpander expander;
  private final Account account;
  private final OrderRules order;
  private final TargetRules targets;
  private final @Nullable Reduction reduction;
  private boolean stopped;

  /**
   * A checker's engine, which keeps no text.
   *
   * @param request what the consumer started from; if null, an echoed input serves
   */
  public Engine(EngineOptions options, @Nullable RunAgentInput request, Observer observer) {
    this(options, request == null ? null : Transcript.of(request), null, observer);
  }

  /**
   * A consumer's engine, or with no listener a checker's.
   *
   * @param start what the consumer holds; if null, an echoed input serves
   */
  public Engine(
      EngineOptions options,
      @Nullable Transcript start,
      @Nullable TranscriptListener listener,
      Observer observer) {
    Limits limits = options.limits();

    Consumer<Finding> findings = this::report;
    this.protocol = options.protocol();
    this.observer = observer;
    this.recovers = listener == null;
    this.account = new Account(limits, start);
    this.order = new OrderRules(account, findings);
    this.targets = new TargetRules(account, findings);
    this.reduction =
        listener == null
            ? null
            : new Reduction(start == null ? List.of() : start.messages(), listener, findings);
    this.expander = new ChunkExpander(limits, findings, this::deliver, this::isOpen);
    this.enforcer = new Enforcer(options, findings);
    this.retired = new RetiredShapes(findings, this::isHeld);
  }

  /** Takes an event that holds no unknown material, such as one from the codec's fast path. */
  public void accept(Event event) {
    count();
    retired.pass(event);
    expand(event);
  }

  /** Takes an event as it was recorded. */
  public void accept(JsonValue json) {
    if (stopped) {
      return;
    }
    count();
    JsonValue current = retired.translate(json);
    Event event = enforcer.enforce(current);
    if (event != null) {
      expand(event);
    } else if (enforcer.wasMalformed()) {
      lose(Enforcer.knownType(current));
    }
  }

  /** Allows for a frame that the caller reported as unreadable, and that may have been an event. */
  public void unreadable() {
    count();
    lose(null);
  }

  /** Reports a stream that ends before its run does. */
  public void end() {
    order.judgeEnd();
  }

  /** Where the stream stands. */
  public Account account() {
    return account;
  }

  /** A consumer's messages so far, built afresh. */
  public List<Message> messages() {
    return requireNonNull(reduction, "a checker keeps no messages").messages();
  }

  /** The first stage, for a caller that has stages of its own to run after it. */
  public RetiredShapes retiredShapes() {
    return retired;
  }

  /** Only a checker sees events as recorded: a consumer's middleware may add and drop them. */
  private void count() {
    if (recovers) {
      account.advance();
    }
  }

  private void expand(Event event) {
    if (!stopped) {
      observer.onEnforced(event);
      expander.accept(event);
    }
  }

  private void lose(@Nullable EventType type) {
    if (type == null || type.value().endsWith("_CHUNK")) {
      expander.loseChunk();
    }
    order.lose(type);
  }

  private void deliver(Event event) {
    if (stopped) {
      return;
    }
    Lookup lookup = account.lookUp(event);
    order.judge(lookup);
    if (stopped) {
      return;
    }
    if (!lookup.makesSense()) {
      account.apply(lookup);
      return;
    }
    if (event instanceof RunStartedEvent started && started.protocolVersion() != null) {
      judgeVersion(started.protocolVersion());
    }
    targets.judge(lookup);
    observer.onJudged(lookup);
    account.apply(lookup);
    if (reduction != null) {
      reduction.accept(lookup);
    }
    observer.onApplied(lookup);
  }

  private boolean isOpen(ItemKind kind, String id) {
    return account.items().unclosed(kind, id, null) != null;
  }

  private boolean isHeld(MessageId id) {
    return account.ids().heldAs(account.ids().message(id.value())) != null;
  }

  private void judgeVersion(String declared) {
    ProtocolVersion version = ProtocolVersion.parse(declared).orElse(null);
    if (version == null) {
      String message = "the protocol version " + quote(declared) + " is not MAJOR.MINOR";
      report(Findings.tolerated(Rule.VERSION_FORMAT, "/protocolVersion", message));
    } else if (version.compareTo(protocol) > 0) {
      String message =
          "the producer speaks version "
              + version
              + ", and what "
              + protocol
              + " lacks is stripped";
      report(Findings.tolerated(Rule.NEWER_PRODUCER_ACCEPTED, "/protocolVersion", message));
    }
  }

  private void report(Finding finding) {
    if (!stopped) {
      stopped = !recovers && finding.failsConsumer();
      observer.onFinding(finding);
    }
  }
}
