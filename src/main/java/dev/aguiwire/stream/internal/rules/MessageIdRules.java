package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.MessageIdentity;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that keep one message id for one message. */
public final class MessageIdRules {
  private static final String ID = "/messageId";

  private final KnownIds ids;
  private final Reporter reporter;
  private final Uncertainty uncertainty;

  /** Ids already reported, which every later snapshot would otherwise report again. */
  private final Set<KnownMessage> reported = new HashSet<>();

  MessageIdRules(Account account, Reporter reporter, Uncertainty uncertainty) {
    this.ids = account.ids();
    this.reporter = reporter;
    this.uncertainty = uncertainty;
  }

  /** Checks the {@code messages} of a request by themselves. */
  public static void judgeRequest(List<Message> messages, Reporter reporter) {
    new MessageIdRules(new Account(Limits.defaults(), null), reporter, new Uncertainty(null))
        .judgeList(messages);
  }

  void judge(Lookup lookup) {
    Event event = lookup.event();
    KnownMessage message = lookup.message();
    MessageIdentity before = message == null ? null : message.identity();
    MessageIdentity now = lookup.identity();
    if (event instanceof MessagesSnapshotEvent snapshot) {
      judgeList(snapshot.messages());
    } else if (message == null || before == null) {
      return;
    } else if (event instanceof ToolCallStartEvent start) {
      judgeImpliedParent(start, before);
    } else if (now == null || reporter.isFaulted(ID) || reporter.isFaulted("/toolCallId")) {
      return;
    } else if (event instanceof TextMessageStartEvent start && before.isStreamedText()) {
      judgeReopening(start.messageId(), before, now);
    } else if (!before.isSameMessage(now)) {
      reporter.report(Rule.MESSAGE_ID_UNIQUE, ID, reuse(idOf(lookup), before, now));
      reported.add(message);
    } else if (event instanceof ActivitySnapshotEvent snapshot
        && Objects.equals(snapshot.replace(), false)
        && now.tag() != null
        && !now.tag().equals(before.tag())) {
      String text =
          "activity " + quote(idOf(lookup)) + " does not belong to " + Findings.owner(now.tag());
      reporter.report(Rule.ACTIVITY_REPLACE_FALSE_SAME_OWNER, "/subagentRunId", text);
    }
  }

  private void judgeList(List<Message> messages) {
    // Where a message was stripped or patched up, neither the indexes nor the ids can be trusted.
    if (reporter.isFaultedWithin("/messages")) {
      return;
    }
    Set<KnownMessage> listed = new HashSet<>();
    for (int i = 0; i < messages.size(); i++) {
      String id = messages.get(i).id().value();
      KnownMessage message = ids.message(id);
      MessageIdentity before = message.identity();
      MessageIdentity now = ids.identityOf(messages.get(i));
      String fault = null;
      if (!listed.add(message)) {
        fault = "two messages in the list have the id " + quote(id);
      } else if (before != null && !before.isSameMessage(now)) {
        fault = reuse(id, before, now);
      }
      if (fault != null && !reported.contains(message)) {
        reporter.report(Rule.MESSAGE_ID_UNIQUE, "/messages/" + i + "/id", fault);
        reported.add(message);
      }
    }
  }

  /** A client checks a call's owner against a message that was started, but not one only named. */
  private void judgeImpliedParent(ToolCallStartEvent start, MessageIdentity parent) {
    SubagentRunId tag = start.subagentRunId();
    if (parent.implied() && tag != null && !tag.equals(parent.tag())) {
      String message =
          "the call comes from subagent %s, but an earlier call gave its parent message %s another owner"
              .formatted(
                  quote(tag.value()), quote(requireNonNull(start.parentMessageId()).value()));
      // An untagged call inherits its owner, which for a message from the history may be this one.
      boolean certain = parent.tag() != null || uncertainty.historyKnown();
      reporter.report(
          Findings.tolerated(Rule.TOOL_OWNER_MATCHES_PARENT, "/subagentRunId", message)
              .withSeverity(certain ? Severity.ERROR : Severity.WARNING));
    }
  }

  private void judgeReopening(MessageId id, MessageIdentity before, MessageIdentity now) {
    if (!before.role().equals(now.role())) {
      disagree(id, "role", before.role().value(), now.role().value());
    } else if (now.name() != null && !now.name().equals(before.name())) {
      disagree(id, "name", before.name(), now.name());
    } else if (now.tag() != null && !now.tag().equals(before.tag())) {
      disagree(
          id,
          "subagentRunId",
          before.tag() == null ? null : before.tag().value(),
          now.tag().value());
    }
  }

  private void disagree(MessageId id, String field, @Nullable String before, String now) {
    reporter.report(
        Rule.TEXT_REOPEN_AGREES,
        "/" + field,
        "message %s is started again with the %s %s, but it has %s"
            .formatted(
                quote(id.value()), field, quote(now), before == null ? "none" : quote(before)));
  }

  private static String idOf(Lookup lookup) {
    if (lookup.event() instanceof ToolCallResultEvent result) {
      return result.messageId().value();
    }
    return lookup.event() instanceof ActivitySnapshotEvent snapshot
        ? snapshot.messageId().value()
        : requireNonNull(lookup.move()).id();
  }

  private static String reuse(String id, MessageIdentity before, MessageIdentity now) {
    String other =
        before.role().equals(now.role()) ? "the result of another call" : describe(before.role());
    return "the id %s belongs to %s, but is given to %s"
        .formatted(quote(id), other, describe(now.role()));
  }

  private static String describe(Role role) {
    return role.equals(Role.TOOL)
        ? "a tool result"
        : (role.value().startsWith("a") ? "an " : "a ") + role.value() + " message";
  }
}
