package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The places where a stored message or state points into an event of its thread, instead of
 * repeating it. Events stay whole, so following a run needs none of this. The form of a quotation
 * is in {@code layout-2.sql}.
 */
final class Quotations {
  private static final byte MARK = 0;
  private static final int BYTES = 1 + 2 * Long.BYTES + 2 * Integer.BYTES;

  private record EventKey(long run, long sequence) {}

  /** A quotation that stands at a position in its text. */
  private record Quotation(int at, EventKey event, int offset, int length) {}

  private record QuotingPart(long conversation, long number) {}

  private Quotations() {}

  /** Returns the quotation of some bytes of a run's frame. */
  static byte[] of(long run, StoredFrame frame, int offset, int length) {
    return ByteBuffer.allocate(BYTES)
        .put(MARK)
        .putLong(run)
        .putLong(frame.sequence)
        .putInt(offset)
        .putInt(length)
        .array();
  }

  /** Returns the text with its quotations written out, or null if an event of theirs is gone. */
  static byte @Nullable [] writeOut(Session session, byte[] text) throws SQLException {
    List<Quotation> quotations = in(text);
    return quotations.isEmpty() ? text : writeOut(text, framesOf(session, quotations));
  }

  private static byte @Nullable [] writeOut(byte[] text, Map<EventKey, byte[]> frames) {
    var whole = new ByteArrayOutputStream();
    int from = 0;
    for (Quotation quotation : in(text)) {
      byte[] frame = frames.get(quotation.event());
      if (frame == null
          || (quotation.offset() | quotation.length()) < 0
          || quotation.length() > frame.length - quotation.offset()) {
        return null;
      }
      whole.write(text, from, quotation.at() - from);
      whole.write(frame, quotation.offset(), quotation.length());
      from = quotation.at() + BYTES;
    }
    whole.write(text, from, text.length - from);
    return whole.toByteArray();
  }

  /** Writes out the parts that quote these runs and will outlive them. The runs must be locked. */
  static void release(Session session, List<Long> runs) throws SQLException {
    Object numbers = session.bigints(runs);
    List<Long> quoted =
        session.numbers(
            "SELECT DISTINCT quoted_run FROM agui_part JOIN agui_conversation ON id = conversation"
                + " WHERE quoted_run = ANY (?) AND run <> ALL (?)",
            numbers,
            numbers);
    for (long run : quoted) {
      releaseOne(session, run);
    }
  }

  private static void releaseOne(Session session, long run) throws SQLException {
    List<Map.Entry<QuotingPart, byte[]>> parts =
        session.query(
            "SELECT conversation, number, content FROM agui_part WHERE quoted_run = ?",
            row -> Map.entry(new QuotingPart(row.getLong(1), row.getLong(2)), row.getBytes(3)),
            run);
    // Read together, since many parts may quote one large snapshot.
    Map<EventKey, byte[]> frames =
        framesOf(session, parts.stream().flatMap(part -> in(part.getValue()).stream()).toList());
    for (Map.Entry<QuotingPart, byte[]> part : parts) {
      byte[] whole = writeOut(part.getValue(), frames);
      // A turn may meanwhile have deleted the part, and another have taken its number.
      session.update(
          "UPDATE agui_part SET content = ?, quoted_run = NULL"
              + " WHERE conversation = ? AND number = ? AND quoted_run = ?",
          whole == null ? part.getValue() : whole,
          part.getKey().conversation(),
          part.getKey().number(),
          run);
    }
  }

  private static List<Quotation> in(byte[] text) {
    List<Quotation> quotations = new ArrayList<>();
    int at = 0;
    while (at <= text.length - BYTES) {
      if (text[at] == MARK) {
        ByteBuffer numbers = ByteBuffer.wrap(text, at + 1, BYTES - 1);
        var event = new EventKey(numbers.getLong(), numbers.getLong());
        quotations.add(new Quotation(at, event, numbers.getInt(), numbers.getInt()));
        at += BYTES;
      } else {
        at++;
      }
    }
    return quotations;
  }

  private static Map<EventKey, byte[]> framesOf(Session session, List<Quotation> quotations)
      throws SQLException {
    Set<EventKey> events = new LinkedHashSet<>();
    quotations.forEach(quotation -> events.add(quotation.event()));
    Map<EventKey, byte[]> frames = new HashMap<>();
    if (!events.isEmpty()) {
      session
          .query(
              "SELECT e.* FROM unnest(?::bigint[], ?::bigint[]) wanted (r, s), LATERAL (SELECT run,"
                  + " sequence, frame FROM agui_event WHERE run = r AND sequence = s OFFSET 0) e",
              row -> Map.entry(new EventKey(row.getLong(1), row.getLong(2)), row.getBytes(3)),
              session.bigints(events.stream().map(EventKey::run).toList()),
              session.bigints(events.stream().map(EventKey::sequence).toList()))
          .forEach(frame -> frames.put(frame.getKey(), frame.getValue()));
    }
    return frames;
  }
}
