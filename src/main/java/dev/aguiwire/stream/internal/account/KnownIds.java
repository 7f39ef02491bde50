package dev.aguiwire.stream.internal.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Lookup.Space;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The account's messages and calls: what each id stands for, who owns it, whether a consumer holds
 * it, and which calls wait for a result. It keeps no text.
 *
 * <p>A new run ends all ownership, and a snapshot removes most messages. Neither walks the tables:
 * an entry says when it was made, and counts only if nothing has ended it since.
 */
public final class KnownIds {
  private final IdTable<KnownMessage> messages = new IdTable<>();
  private final IdTable<KnownCall> calls = new IdTable<>();

  /** The calls that this run started and gave no TOOL_CALL_RESULT, in the order they started. */
  private Map<ToolCallId, KnownCall> withoutResult = new LinkedHashMap<>();

  private int run = 1;
  private int snapshots;

  // A snapshot removes reasoning messages only if it has one itself, and likewise activities.
  private int reasoningSince;
  private int activitiesSince;

  // A long stream has millions of entries, most of which can share these with the one before.
  private Owner parentAgent = new Owner(null, false, 0);
  private Owner latestOwner = parentAgent;
  private final Map<Role, MessageIdentity> latestIdentities = new HashMap<>();
  private String latestName = "";

  KnownIds() {}

  /** The entry for a message id. */
  public KnownMessage message(String id) {
    return messages.computeIfAbsent(id, KnownMessage::new);
  }

  /** The entry for a call id. */
  public KnownCall call(String id) {
    return calls.computeIfAbsent(id, KnownCall::new);
  }

  /** The role of the message that a consumer holds under this id, or null. */
  public @Nullable Role heldAs(KnownMessage message) {
    Role role = message.heldAs;
    if (role == null || message.heldAt == snapshots) {
      return role;
    }
    int since =
        role.equals(Role.REASONING)
            ? reasoningSince
            : role.equals(Role.ACTIVITY) ? activitiesSince : snapshots;
    return message.heldAt >= since ? role : null;
  }

  /** The content of the activity that a consumer holds under this id, or null. */
  public @Nullable JsonObject activityContent(KnownMessage message) {
    return heldAs(message) == null ? null : message.content;
  }

  /** Whether a message that a consumer holds has this call. */
  public boolean isHeld(KnownCall call) {
    return call.heldAt == snapshots && (call.holder == null || call.holder.content == null);
  }

  /** Whether a consumer holds the tool message that answers the call. */
  public boolean holdsResultOf(KnownCall call) {
    return call.result != null && Role.TOOL.equals(heldAs(call.result));
  }

  /** Whether this run has sent a TOOL_CALL_RESULT for the call. */
  public boolean hasResultInRun(KnownCall call) {
    return call.answeredInRun == run;
  }

  /**
   * The calls that this run started and gave no TOOL_CALL_RESULT, which is what an outcome lists.
   */
  public Set<ToolCallId> callsWithoutResult() {
    return Collections.unmodifiableSet(withoutResult.keySet());
  }

  /** Whether the call is one of those, and no snapshot has answered or removed it. */
  public boolean isPending(ToolCallId id) {
    KnownCall call = withoutResult.get(id);
    return call != null && isHeld(call) && call.answeredAt != snapshots;
  }

  /** The {@linkplain #isPending pending} calls, in the order they started. */
  public List<ToolCallId> pendingCalls() {
    return withoutResult.isEmpty()
        ? List.of()
        : withoutResult.keySet().stream().filter(this::isPending).toList();
  }

  /** The owner of the item, activity or encrypted value's target that an event names, or null. */
  public @Nullable Owner ownerOf(Lookup lookup) {
    return current(lookup, owner(lookup.space, lookup.message, lookup.call));
  }

  /** The owner of a call's parent message, or null. */
  public @Nullable Owner parentOwnerOf(Lookup start) {
    return start.message == null ? null : current(start, start.message.textOwner);
  }

  /** The subagent that owns a call in this run, or null. */
  public @Nullable SubagentRunId subagentOf(KnownCall call) {
    Owner owner = current(call.owner);
    return owner == null ? null : owner.tag();
  }

  /** What a message of a snapshot or a request uses its id for. */
  public MessageIdentity identityOf(Message message) {
    return message instanceof ToolMessage result
        ? new MessageIdentity(Role.TOOL, null, call(result.toolCallId().value()), null, false)
        : new MessageIdentity(
            message.role(), Messages.nameOf(message), null, message.subagentRunId(), false);
  }

  /** Finds the message and the call that an event names. */
  void fill(Lookup lookup) {
    Event event = lookup.event;
    if (lookup.move != null) {
      fillItem(lookup, lookup.move);
    } else if (event instanceof ToolCallResultEvent e) {
      lookup.call = call(e.toolCallId().value());
      lookup.message = message(e.messageId().value());
      lookup.identity = new MessageIdentity(Role.TOOL, null, lookup.call, null, false);
    } else if (event instanceof ActivitySnapshotEvent e) {
      lookup.message = message(e.messageId().value());
      lookup.identity = new MessageIdentity(Role.ACTIVITY, null, null, lookup.tag, false);
    } else if (event instanceof ActivityDeltaEvent e) {
      lookup.message = message(e.messageId().value());
      lookup.space = Space.ACTIVITY;
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      if (e.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL)) {
        lookup.call = call(e.entityId());
        lookup.space = Space.CALL;
      } else {
        lookup.message = message(e.entityId());
        lookup.space = current(lookup.message.textOwner) != null ? Space.TEXT : Space.REASONING;
      }
    }
  }

  /** Does the same for an event that continues an unclosed item. */
  void fillFrom(Item item, Lookup lookup) {
    lookup.space = spaceOf(item.opening.kind());
    lookup.call = item.call;
    lookup.message = item.call == null ? item.message : null;
  }

  private void fillItem(Lookup lookup, Move move) {
    Item item = lookup.item;
    lookup.space = spaceOf(move.kind());
    if (lookup.space == Space.CALL) {
      lookup.call = item != null && item.call != null ? item.call : call(move.id());
    } else if (lookup.space != Space.NONE) {
      lookup.message = item != null && item.message != null ? item.message : message(move.id());
    }
    if (move.action() != Move.Action.OPEN) {
      return;
    }
    if (lookup.event instanceof TextMessageStartEvent e) {
      Role role = e.role() == null ? Role.ASSISTANT : Role.of(e.role().value());
      lookup.identity = new MessageIdentity(role, e.name(), null, lookup.tag, false);
    } else if (move.kind() == ItemKind.REASONING) {
      lookup.identity = new MessageIdentity(Role.REASONING, null, null, lookup.tag, false);
    } else if (lookup.event instanceof ToolCallStartEvent e && e.parentMessageId() != null) {
      lookup.message = message(e.parentMessageId().value());
    }
  }

  /** Takes in an event that starts no run and ends none. */
  void apply(Lookup lookup) {
    if (lookup.disputed) {
      own(
          lookup.space,
          lookup.message,
          lookup.call,
          new Owner(lookup.tag, true, parentAgent.run()));
    }
    if (lookup.move == null) {
      applyWhole(lookup);
    } else if (lookup.move.action() == Move.Action.OPEN && lookup.space != Space.NONE) {
      applyStart(lookup);
    }
  }

  private void applyStart(Lookup start) {
    if (current(owner(start.space, start.message, start.call)) == null) {
      Owner inherited = start.call != null && start.tag == null ? parentOwnerOf(start) : null;
      own(
          start.space,
          start.message,
          start.call,
          inherited != null ? inherited : ownerFor(start.tag));
    }
    if (start.makesSense && start.event instanceof ToolCallStartEvent e) {
      startCall(e, requireNonNull(start.call), start.message);
    } else if (start.makesSense && start.identity != null) {
      KnownMessage message = requireNonNull(start.message);
      if (start.space != Space.TEXT
          || message.identity == null
          || !message.identity.isStreamedText()) {
        identify(message, start.identity);
      }
      holdIfNew(message, start.identity.role());
    }
  }

  private void startCall(ToolCallStartEvent start, KnownCall call, @Nullable KnownMessage parent) {
    if (call.name == null) {
      latestName = latestName.equals(start.toolCallName()) ? latestName : start.toolCallName();
      call.name = latestName;
      call.parent = parent;
      call.tag = start.subagentRunId();
    }
    MessageId parentId = start.parentMessageId();
    KnownMessage named = parentId == null || parentId.value().isEmpty() ? null : parent;
    if (named != null && named.identity == null) {
      identify(named, new MessageIdentity(Role.ASSISTANT, null, null, start.subagentRunId(), true));
    }
    if (!isHeld(call)) {
      // A call whose parent cannot hold it gets a message of its own, under the call's id.
      boolean fits =
          named != null && requireNonNullElse(heldAs(named), Role.ASSISTANT).equals(Role.ASSISTANT);
      KnownMessage holder = named != null && fits ? named : message(start.toolCallId().value());
      holdIfNew(holder, Role.ASSISTANT);
      hold(call, holder);
    }
    call.streamed = true;
    call.answeredAt = -1;
    if (!hasResultInRun(call)) {
      withoutResult.put(start.toolCallId(), call);
      // A result that a snapshot has removed does not answer the call that is made anew.
      call.result = holdsResultOf(call) ? call.result : null;
    }
  }

  private void applyWhole(Lookup lookup) {
    if (lookup.event instanceof ToolCallResultEvent e) {
      KnownMessage message = requireNonNull(lookup.message);
      KnownCall call = requireNonNull(lookup.call);
      message.textOwner = ownerFor(lookup.tag);
      message.identity = lookup.identity;
      holdIfNew(message, Role.TOOL);
      call.result = message;
      call.answeredInRun = run;
      withoutResult.remove(e.toolCallId());
    } else if (lookup.event instanceof ActivitySnapshotEvent e) {
      snapshotActivity(e, requireNonNull(lookup.message), requireNonNull(lookup.identity));
    } else if (lookup.space == Space.ACTIVITY && lookup.value instanceof JsonObject patched) {
      requireNonNull(lookup.message).content = patched;
    } else if (lookup.event instanceof MessagesSnapshotEvent e) {
      snapshots++;
      Predicate<Role> spared = Messages.sparedBy(e.messages());
      reasoningSince = spared.test(Role.REASONING) ? reasoningSince : snapshots;
      activitiesSince = spared.test(Role.ACTIVITY) ? activitiesSince : snapshots;
      learn(e.messages(), true);
      learnOwners(e.messages(), true);
    }
  }

  private void snapshotActivity(
      ActivitySnapshotEvent snapshot, KnownMessage message, MessageIdentity identity) {
    boolean replaces = !Objects.equals(snapshot.replace(), false);
    if (replaces || current(message.activityOwner) == null) {
      message.activityOwner = ownerFor(snapshot.subagentRunId());
    }
    if (replaces || message.identity == null || !message.identity.isSameMessage(identity)) {
      identify(message, identity);
    }
    if (replaces || heldAs(message) == null) {
      hold(message, Role.ACTIVITY, snapshot.content());
    }
  }

  /** Takes in a snapshot, which overrules what is known, or a request, which only adds to it. */
  void learn(List<Message> list, boolean isSnapshot) {
    List<Message> known = Messages.known(list);
    for (Message message : known) {
      KnownMessage entry = message(message.id().value());
      if (isSnapshot || entry.identity == null) {
        identify(entry, identityOf(message));
      }
      boolean isNew = heldAs(entry) == null || (isSnapshot && entry.heldAt != snapshots);
      if (isNew) {
        hold(
            entry,
            message.role(),
            message instanceof ActivityMessage activity ? activity.content() : null);
      }
      for (ToolCall made : Messages.callsOf(message)) {
        KnownCall call = call(made.id().value());
        call.name = made.function().name();
        call.parent = entry;
        call.tag = message.subagentRunId();
        call.result = null;
        // An echoed input adds only the messages that are missing.
        if (isNew || isSnapshot || run == 1) {
          hold(call, entry);
        }
      }
    }
    Set<ToolCallId> waiting = UnansweredCall.waiting(known).keySet();
    for (Message message : known) {
      if (message instanceof ToolMessage result && !waiting.contains(result.toolCallId())) {
        KnownCall call = call(result.toolCallId().value());
        call.result = message(result.id().value());
        call.answeredAt = snapshots;
      }
    }
  }

  /** Only the stream establishes owners, so a request's tags count where it is echoed. */
  void learnOwners(List<Message> list, boolean overrule) {
    for (Message message : Messages.known(list)) {
      Owner owner = ownerFor(message.subagentRunId());
      KnownMessage entry = message(message.id().value());
      Space space =
          message instanceof ReasoningMessage
              ? Space.REASONING
              : message instanceof ActivityMessage ? Space.ACTIVITY : Space.TEXT;
      if (overrule || current(owner(space, entry, null)) == null) {
        own(space, entry, null, owner);
      }
      for (ToolCall made : Messages.callsOf(message)) {
        KnownCall call = call(made.id().value());
        call.owner = overrule || current(call.owner) == null ? owner : call.owner;
      }
    }
  }

  void startRun() {
    run++;
    withoutResult = new LinkedHashMap<>();
  }

  void forgetOwners() {
    parentAgent = new Owner(null, false, parentAgent.run() + 1);
    latestOwner = parentAgent;
  }

  /** Whether a snapshot has given an open item to another owner than the one that started it. */
  boolean changedHands(Item item) {
    Owner owner = current(owner(spaceOf(item.opening.kind()), item.message, item.call));
    return owner != null && owner.rejects(item.opening.tag());
  }

  private void identify(KnownMessage message, MessageIdentity identity) {
    MessageIdentity latest = latestIdentities.get(identity.role());
    if (latest == null
        || !latest.isSameMessage(identity)
        || latest.implied() != identity.implied()
        || !Objects.equals(latest.name(), identity.name())
        || !Objects.equals(latest.tag(), identity.tag())) {
      latest = identity;
      latestIdentities.put(identity.role(), identity);
    }
    message.identity = latest;
  }

  private void holdIfNew(KnownMessage message, Role role) {
    if (heldAs(message) == null) {
      hold(message, role, null);
    }
  }

  private void hold(KnownMessage message, Role role, @Nullable JsonObject content) {
    message.heldAs = role;
    message.heldAt = snapshots;
    message.content = content;
  }

  private void hold(KnownCall call, KnownMessage holder) {
    call.heldAt = snapshots;
    call.holder = Role.ASSISTANT.equals(holder.heldAs) ? holder : null;
  }

  private Owner ownerFor(@Nullable SubagentRunId tag) {
    if (tag != null && !tag.equals(latestOwner.tag())) {
      latestOwner = new Owner(tag, false, parentAgent.run());
    }
    return tag == null ? parentAgent : latestOwner;
  }

  private @Nullable Owner current(Lookup lookup, @Nullable Owner owner) {
    return lookup.outsideRun ? null : current(owner);
  }

  private @Nullable Owner current(@Nullable Owner owner) {
    return owner != null && owner.run() == parentAgent.run() ? owner : null;
  }

  private static Space spaceOf(ItemKind kind) {
    return switch (kind) {
      case TEXT -> Space.TEXT;
      case TOOL_CALL -> Space.CALL;
      case REASONING, SPAN -> Space.REASONING;
      case STEP, SUBAGENT -> Space.NONE;
    };
  }

  private static @Nullable Owner owner(
      Space space, @Nullable KnownMessage message, @Nullable KnownCall call) {
    return switch (space) {
      case NONE -> null;
      case TEXT -> requireNonNull(message).textOwner;
      case REASONING -> requireNonNull(message).reasoningOwner;
      case ACTIVITY -> requireNonNull(message).activityOwner;
      case CALL -> requireNonNull(call).owner;
    };
  }

  private static void own(
      Space space, @Nullable KnownMessage message, @Nullable KnownCall call, Owner owner) {
    switch (space) {
      case NONE -> {}
      case TEXT -> requireNonNull(message).textOwner = owner;
      case REASONING -> requireNonNull(message).reasoningOwner = owner;
      case ACTIVITY -> requireNonNull(message).activityOwner = owner;
      case CALL -> requireNonNull(call).owner = owner;
    }
  }
}
