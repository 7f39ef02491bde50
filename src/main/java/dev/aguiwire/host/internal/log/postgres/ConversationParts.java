package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.internal.log.Digests;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The input that a run starts from, cut into its messages and its other members. A thread stores
 * each part once, however many runs repeat it, and {@linkplain Quotations quotes} what a large
 * event already has.
 */
final class ConversationParts {
  /** The input of a row {@code conversation} of {@code agui_conversation}, with its quotations. */
  static final String JOINED =
      """
      '{"messages":['::bytea
      || coalesce((
        SELECT string_agg(part.content, ','::bytea ORDER BY i, part.number)
        FROM generate_subscripts(conversation.firsts, 1) i, LATERAL (
          SELECT number, content FROM agui_part WHERE agui_part.conversation = conversation.id
          AND number BETWEEN conversation.firsts[i] AND conversation.lasts[i] OFFSET 0) part), '')
      || '],'::bytea
      || (SELECT string_agg(content, ','::bytea ORDER BY number DESC)
          FROM agui_part WHERE agui_part.conversation = conversation.id AND number < 0)
      || '}'::bytea
      """;

  private static final class Part {
    final byte[] digest;
    final byte[] content;
    final boolean isMessage;

    Part(byte[] content, boolean isMessage) {
      this.digest = Digests.of(content);
      this.content = content;
      this.isMessage = isMessage;
    }
  }

  private final List<Part> parts = new ArrayList<>();

  ConversationParts(byte[] input) {
    StoredJson.readObject(input)
        .forEach(
            (name, value) -> {
              if (name.equals("messages") && value instanceof JsonArray messages) {
                for (JsonValue message : messages.elements()) {
                  parts.add(new Part(StoredJson.write(message), true));
                }
              } else {
                byte[] braced = StoredJson.write(JsonObject.EMPTY.with(name, value));
                parts.add(new Part(Arrays.copyOfRange(braced, 1, braced.length - 1), false));
              }
            });
  }

  /** Hands the conversation of the previous run on to this one, and writes what has changed. */
  void store(Session session, long previous, long run) throws SQLException {
    // The lock also keeps a purge from taking the conversation or the events away meanwhile.
    session.update("UPDATE agui_run SET layout_1_start = NULL WHERE number = ?", previous);
    List<Long> found = session.numbers("SELECT id FROM agui_conversation WHERE run = ?", previous);
    Map<ByteBuffer, Long> stored = new HashMap<>();
    if (!found.isEmpty()) {
      session
          .query(
              "SELECT digest, number FROM agui_part WHERE conversation = ?",
              row -> Map.entry(ByteBuffer.wrap(row.getBytes(1)), row.getLong(2)),
              found.get(0))
          .forEach(part -> stored.put(part.getKey(), part.getValue()));
    }
    var plan = new Plan(stored, parts);
    Object firsts = session.bigints(plan.firsts);
    Object lasts = session.bigints(plan.lasts);
    long conversation =
        session
            .numbers(
                found.isEmpty()
                    ? "INSERT INTO agui_conversation (run, firsts, lasts) VALUES (?, ?, ?) RETURNING id"
                    : "UPDATE agui_conversation SET run = ?, firsts = ?, lasts = ? WHERE id = ? RETURNING id",
                found.isEmpty()
                    ? new Object[] {run, firsts, lasts}
                    : new Object[] {run, firsts, lasts, found.get(0)})
            .get(0);
    List<byte[]> whole = plan.added.values().stream().map(part -> part.content).toList();
    QuotationFinder finder = QuotationFinder.among(session, previous, whole);
    session.update(
        "WITH unused AS (DELETE FROM agui_part WHERE conversation = ? AND number = ANY (?))"
            + " INSERT INTO agui_part SELECT ?, number, digest, content,"
            + " CASE WHEN length(content) < whole THEN ? END"
            + " FROM unnest(?::bigint[], ?::bytea[], ?::bytea[], ?::bigint[])"
            + " added (number, digest, content, whole)",
        conversation,
        session.bigints(plan.unused),
        conversation,
        previous,
        session.bigints(plan.added.keySet()),
        session.byteas(plan.added.values().stream().map(part -> part.digest).toList()),
        session.byteas(whole.stream().map(finder::shorten).toList()),
        session.bigints(whole.stream().map(content -> (long) content.length).toList()));
  }

  /**
   * What to add and delete. Messages are numbered upwards and other members downwards, so that a
   * conversation which only grows is one range of numbers.
   */
  private static final class Plan {
    final Map<Long, Part> added = new LinkedHashMap<>();
    final Set<Long> unused;
    final List<Long> firsts = new ArrayList<>();
    final List<Long> lasts = new ArrayList<>();

    Plan(Map<ByteBuffer, Long> stored, List<Part> parts) {
      unused = new HashSet<>(stored.values());
      long highest = unused.stream().reduce(0L, Math::max);
      long lowest = unused.stream().reduce(0L, Math::min);
      for (Part part : parts) {
        Long number = stored.get(ByteBuffer.wrap(part.digest));
        if (number == null) {
          number = part.isMessage ? ++highest : --lowest;
          stored.put(ByteBuffer.wrap(part.digest), number);
          added.put(number, part);
        }
        unused.remove(number);
        if (part.isMessage) {
          addToRanges(number);
        }
      }
    }

    private void addToRanges(long number) {
      int last = lasts.size() - 1;
      if (last >= 0 && lasts.get(last) == number - 1) {
        lasts.set(last, number);
      } else {
        firsts.add(number);
        lasts.add(number);
      }
    }
  }
}
