package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a run opens and must close. Comparable, so that ids with one hash code stay cheap.
 *
 * @param owner a step's subagent, which is part of what identifies it; otherwise empty
 */
record Item(Kind kind, String id, String owner) implements Comparable<Item> {
  private static final String TAG = "subagentRunId";
  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final Comparator<Item> ORDER =
      Comparator.comparing(Item::kind).thenComparing(Item::id).thenComparing(Item::owner);

  /** The kinds of item, with the types of their events. */
  enum Kind {
    TEXT("messageId", "TEXT_MESSAGE_START", "TEXT_MESSAGE_END", "TEXT_MESSAGE_CHUNK"),
    CALL("toolCallId", "TOOL_CALL_START", "TOOL_CALL_END", "TOOL_CALL_CHUNK"),
    REASONING(
        "messageId", "REASONING_MESSAGE_START", "REASONING_MESSAGE_END", "REASONING_MESSAGE_CHUNK"),
    SPAN("messageId", "REASONING_START", "REASONING_END", null),
    STEP("stepName", "STEP_STARTED", "STEP_FINISHED", null),
    SUBAGENT(TAG, "SUBAGENT_STARTED", "SUBAGENT_FINISHED", null);

    final String idMember;
    final String opener;
    final String closer;
    final @Nullable String chunk;

    Kind(String idMember, String opener, String closer, @Nullable String chunk) {
      this.idMember = idMember;
      this.opener = opener;
      this.closer = closer;
      this.chunk = chunk;
    }
  }

  /** Returns the item that the event opens, closes or is a chunk of, if it names one. */
  static @Nullable Item of(StagedEvent entry) {
    String type = entry.type();
    for (Kind kind : KINDS) {
      if (type.equals(kind.opener) || type.equals(kind.chunk) || closes(kind, type)) {
        String id = entry.text(kind.idMember);
        String owner = kind == Kind.STEP ? entry.text(TAG) : null;
        return id == null ? null : new Item(kind, id, owner == null ? "" : "/" + owner);
      }
    }
    return null;
  }

  boolean isOpenedBy(StagedEvent entry) {
    return entry.type().equals(kind.opener);
  }

  boolean isClosedBy(StagedEvent entry) {
    return closes(kind, entry.type());
  }

  /** Returns the plain event that ends this item. */
  JsonObject end(@Nullable String tag) {
    JsonObject end = JsonObject.EMPTY.with("type", kind.closer).with(kind.idMember, id);
    return tag == null ? end : end.with(TAG, tag);
  }

  @Override
  public int compareTo(Item other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return Text.quote(id);
  }

  private static boolean closes(Kind kind, String type) {
    return type.equals(kind.closer) || (kind == Kind.SUBAGENT && type.equals("SUBAGENT_ERROR"));
  }
}
