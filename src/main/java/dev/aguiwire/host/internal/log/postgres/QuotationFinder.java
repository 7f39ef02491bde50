package dev.aguiwire.host.internal.log.postgres;

import dev.aguiwire.host.internal.log.RunStore.StoredFrame;
import dev.aguiwire.host.internal.log.postgres.Database.Session;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * Finds what a thread's new parts repeat of the large events of the run before. It compares bytes,
 * by a rolling hash, so it takes linear time and serves results, snapshots and arguments alike.
 */
final class QuotationFinder {
  private static final int BLOCK = 128;
  private static final int SHORTEST_TEXT = 4 * BLOCK;

  /** Less than this is cheaper to write again than to look for, and to look up in each turn. */
  private static final int LEAST_BYTES_IN_ALL = 8 << 10;

  /** Bounds what later turns read for these parts, as a multiple of the parts' own size. */
  private static final int MOST_READ = 4;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final long FIRST_BYTES_WEIGHT = weightOfFirstByte();

  private static final String LATEST_LARGE_FRAMES =
      """
      SELECT sequence, frame FROM (
        SELECT sequence, frame, sum(length(frame)) OVER (ORDER BY sequence DESC) AS total
        FROM agui_event WHERE run = ? AND length(frame) BETWEEN ? AND ?) large
      WHERE total <= ? ORDER BY sequence
      """;

  private final long run;
  private final List<StoredFrame> frames;

  /** By the hash of a block: one more than its frame's index, then its offset. Zero if none. */
  private final long[] blocks;

  QuotationFinder(long run, List<StoredFrame> frames) {
    this.run = run;
    this.frames = frames;
    int count = frames.stream().mapToInt(frame -> frame.json.length / BLOCK).sum();
    this.blocks = new long[4 * count + 1];
    for (int i = 0; i < frames.size(); i++) {
      byte[] json = frames.get(i).json;
      for (int offset = 0; offset + BLOCK <= json.length; offset += BLOCK) {
        int slot = slot(hash(json, offset));
        // Of equal blocks the first leads to the longest match.
        if (blocks[slot] == 0) {
          blocks[slot] = ((i + 1L) << Integer.SIZE) | offset;
        }
      }
    }
  }

  /** Returns a finder for these texts among the events of a run, which must be locked. */
  static QuotationFinder among(Session session, long run, List<byte[]> texts) throws SQLException {
    long bytes =
        texts.stream().mapToLong(text -> text.length).filter(n -> n >= SHORTEST_TEXT).sum();
    long most = MOST_READ * bytes;
    return new QuotationFinder(
        run,
        bytes < LEAST_BYTES_IN_ALL
            ? List.of()
            : session.query(
                LATEST_LARGE_FRAMES,
                row -> new StoredFrame(row.getLong(1), row.getBytes(2)),
                run,
                SHORTEST_TEXT,
                most,
                most));
  }

  /** Returns the text with {@link Quotations}, which is shorter exactly if it has any. */
  byte[] shorten(byte[] text) {
    if (frames.isEmpty() || text.length < SHORTEST_TEXT) {
      return text;
    }
    var shorter = new ByteArrayOutputStream();
    int written = 0;
    int at = 0;
    long hash = 0;
    while (at + BLOCK <= text.length) {
      hash =
          at == written
              ? hash(text, at)
              : (hash - text[at - 1] * FIRST_BYTES_WEIGHT) * MULTIPLIER + text[at + BLOCK - 1];
      long block = blocks[slot(hash)];
      StoredFrame frame = frames.get(Math.max(0, (int) (block >>> Integer.SIZE) - 1));
      int offset = (int) block;
      int length = block == 0 ? 0 : lengthInCommon(text, at, frame.json, offset);
      if (length < BLOCK) {
        at++;
        continue;
      }
      while (at > written && offset > 0 && text[at - 1] == frame.json[offset - 1]) {
        at--;
        offset--;
        length++;
      }
      shorter.write(text, written, at - written);
      shorter.writeBytes(Quotations.of(run, frame, offset, length));
      at += length;
      written = at;
    }
    shorter.write(text, written, text.length - written);
    return shorter.toByteArray();
  }

  private static int lengthInCommon(byte[] text, int at, byte[] json, int offset) {
    int mismatch = Arrays.mismatch(text, at, text.length, json, offset, json.length);
    return mismatch < 0 ? text.length - at : mismatch;
  }

  private int slot(long hash) {
    return (int) ((hash * MULTIPLIER) >>> (Integer.SIZE + 1)) % blocks.length;
  }

  private static long hash(byte[] bytes, int from) {
    long hash = 0;
    for (int i = from; i < from + BLOCK; i++) {
      hash = hash * MULTIPLIER + bytes[i];
    }
    return hash;
  }

  private static long weightOfFirstByte() {
    long weight = 1;
    for (int i = 1; i < BLOCK; i++) {
      weight *= MULTIPLIER;
    }
    return weight;
  }
}
