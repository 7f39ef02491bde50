package dev.aguiwire.stream.internal.expand;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.UnknownEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Move;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns chunks into start, content and end events. Each owner has a lane, which holds at most one
 * chunked item. An item whose chunks have been the subject of a finding draws no second one. Not
 * thread-safe.
 */
public final class ChunkExpander {
  private static final class Chunked {
    final Chunk opener;

    /** False if explicit events opened the item, and so are to end it, or if it has no id. */
    boolean needsEnd;

    boolean reported;

    Chunked(Chunk opener) {
      this.opener = opener;
    }
  }

  private final Limits limits;
  private final Consumer<Finding> findings;
  private final Consumer<Event> out;
  private final BiPredicate<ItemKind, String> openedExplicitly;

  /** By owner, null for the parent agent, in the order in which their items opened. */
  private final Map<@Nullable SubagentRunId, Chunked> lanes = new LinkedHashMap<>();

  /** The same items by kind and id; one that lacks an id is under null. */
  private final Map<ItemKind, Map<@Nullable String, Chunked>> byId = new EnumMap<>(ItemKind.class);

  /** Chunks that were reported and dropped. Each explains one item that lacks a proper opener. */
  private int lostChunks;

  /** An expander at the start of a stream. */
  public ChunkExpander(Limits limits, Consumer<Finding> findings, Consumer<Event> out) {
    this(limits, findings, out, (kind, id) -> false);
  }

  public ChunkExpander(
      Limits limits,
      Consumer<Finding> findings,
      Consumer<Event> out,
      BiPredicate<ItemKind, String> openedExplicitly) {
    this.limits = limits;
    this.findings = findings;
    this.out = out;
    this.openedExplicitly = openedExplicitly;
  }

  /** Passes on the event, or what it expands to, after the ends that it implies. */
  public void accept(Event event) {
    Chunk chunk = Chunk.of(event);
    if (chunk != null) {
      expand(chunk);
    } else if (lanes.isEmpty() || makeWayFor(event)) {
      out.accept(event);
    }
  }

  /** Allows for a chunk that was reported and dropped, which may have opened an item. */
  public void loseChunk() {
    lostChunks++;
  }

  /** Ends the items that the event ends. Returns false if the event has been dealt with. */
  private boolean makeWayFor(Event event) {
    if (event instanceof RunStartedEvent
        || event instanceof RunFinishedEvent
        || event instanceof RunErrorEvent
        || event instanceof MessagesSnapshotEvent) {
      List.copyOf(lanes.values()).forEach(this::end);
      return true;
    }
    Move move = Move.of(event);
    Chunked mixed =
        move == null || move.action() == Move.Action.OPEN
            ? null
            : itemsOf(move.kind()).get(move.id());
    if (move != null && mixed != null && mixed.needsEnd) {
      String message =
          event.type().value() + " for " + move.describe() + ", which was opened by a chunk";
      report(mixed, Findings.fatal(Rule.CHUNK_FORMS_NOT_MIXED, "/type", message));
      if (move.action() == Move.Action.CLOSE) {
        end(mixed);
      }
      return move.action() == Move.Action.CONTINUE;
    }
    if (!isBystander(event)) {
      end(lanes.get(event.subagentRunId()));
    }
    return true;
  }

  private static boolean isBystander(Event event) {
    return event instanceof RawEvent
        || event instanceof ActivitySnapshotEvent
        || event instanceof ActivityDeltaEvent
        || event instanceof ReasoningEncryptedValueEvent
        || event instanceof SubagentStartedEvent
        || event instanceof UnknownEvent;
  }

  private void expand(Chunk chunk) {
    Chunked item = continuedBy(chunk);
    boolean opens = item == null;
    if (item != null) {
      judgeContinuation(item, chunk);
    } else if (chunk.id() == null && chunk.tag() == null && itemsOf(chunk.kind()).size() > 1) {
      reportAmbiguity(chunk);
      return;
    } else {
      item = open(chunk);
    }
    String id = item.opener.id();
    if (id != null && chunk.hasContent(opens)) {
      out.accept(chunk.content(id, item.opener.tag()));
    }
  }

  private @Nullable Chunked continuedBy(Chunk chunk) {
    Map<@Nullable String, Chunked> ofKind = itemsOf(chunk.kind());
    if (chunk.id() != null) {
      return ofKind.get(chunk.id());
    }
    Chunked inLane = lanes.get(chunk.tag());
    if (inLane != null && inLane.opener.kind() == chunk.kind()) {
      return inLane;
    }
    return chunk.tag() == null && ofKind.size() == 1 ? ofKind.values().iterator().next() : null;
  }

  private void judgeContinuation(Chunked item, Chunk chunk) {
    SubagentRunId owner = item.opener.tag();
    if (chunk.tag() == null || chunk.tag().equals(owner)) {
      report(item, chunk.judgeAgainst(item.opener));
      return;
    }
    String message =
        "the chunk comes from %s, but the %s it continues belongs to %s"
            .formatted(Findings.owner(chunk.tag()), chunk.kind().noun, Findings.owner(owner));
    report(item, Findings.fatal(Rule.CONTINUATION_OWNER_AGREES, "/subagentRunId", message));
  }

  private void reportAmbiguity(Chunk chunk) {
    String message =
        "%s has neither %s nor subagentRunId, but %d subagents have a chunked %s open"
            .formatted(
                chunk.event().type().value(),
                chunk.kind().idPointer.substring(1),
                itemsOf(chunk.kind()).size(),
                chunk.kind().noun);
    findings.accept(Findings.fatal(Rule.CHUNK_CONTINUATION_UNAMBIGUOUS, "", message));
  }

  private Chunked open(Chunk chunk) {
    end(lanes.get(chunk.tag()));
    if (lanes.size() >= limits.maxOpenItems()) {
      throw limits.exceeded(Limit.OPEN_ITEMS);
    }
    Chunked item = new Chunked(chunk);
    String id = chunk.id();
    lanes.put(chunk.tag(), item);
    itemsOf(chunk.kind()).put(id, item);
    if (id != null && openedExplicitly.test(chunk.kind(), id)) {
      String message =
          "%s for %s, which was opened by %s"
              .formatted(
                  chunk.event().type().value(),
                  chunk.kind().describe(id),
                  chunk.kind().opener.value());
      report(item, Findings.fatal(Rule.CHUNK_FORMS_NOT_MIXED, "/type", message));
      return item;
    }
    Finding incomplete = chunk.judgeAsOpener();
    if (incomplete != null && lostChunks > 0) {
      lostChunks--;
      item.reported = true;
    }
    report(item, incomplete);
    if (id != null) {
      item.needsEnd = true;
      out.accept(chunk.start(id));
    }
    return item;
  }

  private void end(@Nullable Chunked item) {
    if (item == null) {
      return;
    }
    Chunk opener = item.opener;
    lanes.remove(opener.tag());
    itemsOf(opener.kind()).remove(opener.id(), item);
    if (item.needsEnd) {
      out.accept(opener.kind().closing(requireNonNull(opener.id()), opener.tag()));
    }
  }

  private void report(Chunked item, @Nullable Finding finding) {
    if (finding != null && !item.reported) {
      item.reported = true;
      findings.accept(finding);
    }
  }

  private Map<@Nullable String, Chunked> itemsOf(ItemKind kind) {
    // Linked, so that finding the only item does not walk a table that was once large.
    return byId.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
  }
}
