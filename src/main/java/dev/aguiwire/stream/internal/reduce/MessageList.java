package dev.aguiwire.stream.internal.reduce;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.stream.internal.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every message whole and in order, with a listener that is told of each change. Where several
 * share an id, or hold a call with one id, the id means the first of them. Only {@link #messages}
 * costs more than a logarithm of their number.
 */
final class MessageList {
  /** The messages that hold a call with one id. Some providers reuse an id in every turn. */
  private static final class Holders {
    final HeldMessage.Call first;
    HeldMessage last;

    /** The latest call with no result, which leads to the earlier ones. */
    HeldMessage.@Nullable Call waiting;

    Holders(HeldMessage.Call first) {
      this.first = first;
      this.last = first.holder;
      first.waitingBefore = null;
      this.waiting = first;
    }

    void add(HeldMessage.Call call) {
      last = call.holder;
      call.waitingBefore = waiting;
      waiting = call;
    }

    /** Takes note of a result, and returns the message that holds the call which it answers. */
    HeldMessage answer() {
      HeldMessage.Call call = waiting;
      if (call == null) {
        return last;
      }
      waiting = call.waitingBefore;
      return call.holder;
    }
  }

  private final TranscriptListener listener;
  private final MessageSequence sequence = new MessageSequence();
  private final Map<String, HeldMessage> byId = new HashMap<>();
  private Map<String, Holders> byCallId = new HashMap<>();

  /** Results whose id an earlier message has too, by {@link #resultKey}. */
  private Map<String, HeldMessage> shadowedResults = new HashMap<>();

  // Deltas come in rows. This holds until a message is added or a snapshot comes.
  private @Nullable String lastTextId;
  private @Nullable HeldMessage lastTextTarget;

  MessageList(List<Message> start, TranscriptListener listener) {
    this.listener = listener;
    start.forEach(this::hold);
  }

  @Nullable Role role(MessageId id) {
    HeldMessage held = byId.get(id.value());
    return held == null ? null : held.outline().role();
  }

  @Nullable ActivityMessage activity(MessageId id) {
    HeldMessage held = byId.get(id.value());
    return held != null && held.outline() instanceof ActivityMessage activity ? activity : null;
  }

  boolean hasCall(ToolCallId id) {
    return byCallId.containsKey(id.value());
  }

  void append(Message message) {
    listener.onMessageAdded(sequence.indexOf(hold(message)), message);
  }

  /** Returns false if there is no such message, or it is an activity. */
  boolean appendText(MessageId id, String delta) {
    if (!id.value().equals(lastTextId)) {
      lastTextId = id.value();
      lastTextTarget = byId.get(lastTextId);
    }
    HeldMessage held = lastTextTarget;
    if (held == null || held.outline() instanceof ActivityMessage) {
      return false;
    }
    if (Messages.contentOf(held.outline()) instanceof MessageContent.Parts) {
      amend(id, message -> Messages.withText(message, ""));
    }
    held.appendText(delta);
    listener.onTextAppended(sequence.changed(held), id, delta);
    return true;
  }

  /** Changes a held message in anything but its role, text and calls. */
  void amend(MessageId id, UnaryOperator<Message> change) {
    HeldMessage held = requireNonNull(byId.get(id.value()));
    held.amend(change);
    changed(held);
  }

  /** Puts an activity in the place of the held message with its id, whatever role that has. */
  void replace(ActivityMessage activity) {
    HeldMessage held = requireNonNull(byId.get(activity.id().value()));
    for (HeldMessage.Call call : held.calls()) {
      byCallId.computeIfPresent(
          call.id().value(), (id, holders) -> holders.first.holder == held ? null : holders);
    }
    held.reset(activity);
    changed(held);
  }

  void addCall(MessageId parent, ToolCall call) {
    HeldMessage held = requireNonNull(byId.get(parent.value()));
    index(held.addCall(call));
    listener.onToolCallAdded(sequence.changed(held), call);
  }

  boolean appendArguments(ToolCallId id, String delta) {
    Holders holders = byCallId.get(id.value());
    if (holders == null) {
      return false;
    }
    holders.first.appendArguments(delta);
    listener.onArgumentsAppended(sequence.changed(holders.first.holder), id, delta);
    return true;
  }

  void amendCall(ToolCallId id, UnaryOperator<ToolCall> change) {
    HeldMessage.Call call = requireNonNull(byCallId.get(id.value())).first;
    call.amend(change);
    changed(call.holder);
  }

  /** Puts a result next to its call, or updates the held copy of it. */
  void addResult(ToolMessage result) {
    HeldMessage same = heldCopyOf(result);
    if (same != null && same.outline() instanceof ToolMessage old) {
      same.reset(
          old.withContent(result.content())
              .withSubagentRunId(result.subagentRunId())
              .withMetadata(Messages.merged(old.metadata(), result.metadata())));
      changed(same);
      return;
    }
    Holders holders = byCallId.get(result.toolCallId().value());
    if (holders == null) {
      append(result);
      return;
    }
    HeldMessage held = new HeldMessage(result);
    HeldMessage holder = holders.answer();
    // It passes over the results and activities that follow the holder.
    sequence.insertBefore(
        sequence.next(holder, MessageSequence.OTHER | MessageSequence.REASONING), held);
    index(held);
    listener.onMessageAdded(sequence.indexOf(held), result);
  }

  void adopt(List<Message> snapshot) {
    lastTextId = null;
    byCallId = new HashMap<>();
    shadowedResults = new HashMap<>();
    SnapshotMerge.apply(snapshot, sequence, byId).forEach(this::register);
    listener.onMessagesReplaced(sequence.freeze());
  }

  List<Message> messages() {
    return sequence.current();
  }

  private HeldMessage hold(Message message) {
    HeldMessage held = new HeldMessage(message);
    sequence.insertBefore(null, held);
    register(held);
    return held;
  }

  /** Indexes a message that comes after every other with a call or a result. */
  private void register(HeldMessage held) {
    index(held);
    held.calls().forEach(this::index);
    if (held.outline() instanceof ToolMessage result) {
      Holders holders = byCallId.get(result.toolCallId().value());
      if (holders != null && holders.waiting != null && holders.waiting.holder == holders.last) {
        holders.answer();
      }
    }
  }

  private void index(HeldMessage held) {
    if (held.outline() instanceof UnknownMessage) {
      return;
    }
    lastTextId = null;
    String id = held.outline().id().value();
    HeldMessage other = byId.putIfAbsent(id, held);
    if (other == null) {
      return;
    }
    boolean comesFirst = sequence.indexOf(held) < sequence.indexOf(other);
    if (comesFirst) {
      held.sameId = other;
      byId.put(id, held);
    } else {
      held.sameId = other.sameId;
      other.sameId = held;
    }
    HeldMessage shadowed = comesFirst ? other : held;
    if (shadowed.outline() instanceof ToolMessage result) {
      shadowedResults.putIfAbsent(resultKey(result), shadowed);
    }
  }

  private void index(HeldMessage.Call call) {
    Holders holders = byCallId.computeIfAbsent(call.id().value(), id -> new Holders(call));
    if (holders.last != call.holder) {
      holders.add(call);
    }
  }

  private @Nullable HeldMessage heldCopyOf(ToolMessage result) {
    HeldMessage first = byId.get(result.id().value());
    if (first == null
        || (first.outline() instanceof ToolMessage held
            && held.toolCallId().equals(result.toolCallId()))) {
      return first;
    }
    return shadowedResults.get(resultKey(result));
  }

  private static String resultKey(ToolMessage result) {
    return result.id().value().length() + ":" + result.id().value() + result.toolCallId().value();
  }

  private void changed(HeldMessage held) {
    listener.onMessageChanged(sequence.changed(held), held::current);
  }
}
