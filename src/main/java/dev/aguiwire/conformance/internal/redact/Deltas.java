package dev.aguiwire.conformance.internal.redact;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces deltas so that, joined, they are the replacement of what they said together. It takes
 * two passes: {@link #note} for each delta, then {@link #replacements} in the same order.
 */
final class Deltas {
  private record Item(boolean isArguments, List<String> pieces, List<Integer> places) {}

  private final StandIns standIns;
  private final List<Item> items = new ArrayList<>();
  private final Map<String, Item> ofThisRun = new HashMap<>();
  private final Map<String, String> latestIds = new HashMap<>();
  private int count;
  private String item = "";
  private boolean isArguments;

  Deltas(StandIns standIns) {
    this.standIns = standIns;
  }

  /** Takes the event that the next deltas are in, or null if it cannot be read. */
  void enter(@Nullable JsonValue event) {
    String type = text(event, "type");
    if (type.equals("RUN_STARTED")) {
      ofThisRun.clear();
    }
    String family = type.substring(0, type.lastIndexOf('_') + 1);
    isArguments = family.equals("TOOL_CALL_");
    String id = text(event, isArguments ? "toolCallId" : "messageId");
    String lane = family + text(event, "subagentRunId");
    if (id.isEmpty()) {
      id = latestIds.getOrDefault(lane, latestIds.getOrDefault(family + "*", ""));
    } else {
      latestIds.put(lane, id);
      latestIds.put(family + "*", id);
    }
    item = family + id;
  }

  String note(String delta) {
    Item joined = ofThisRun.get(item);
    if (joined == null) {
      joined = new Item(isArguments, new ArrayList<>(), new ArrayList<>());
      ofThisRun.put(item, joined);
      items.add(joined);
    }
    if (!delta.isEmpty()) {
      joined.pieces().add(delta);
      joined.places().add(count);
    }
    count++;
    return "";
  }

  Iterator<String> replacements() {
    List<String> all = new ArrayList<>(Collections.nCopies(count, ""));
    for (Item each : items) {
      List<String> pieces = each.isArguments() ? arguments(each.pieces()) : text(each.pieces());
      for (int i = 0; i < pieces.size(); i++) {
        boolean badBytes = each.pieces().get(i).indexOf(StandIns.BAD_BYTES) >= 0;
        boolean lost = badBytes && pieces.get(i).indexOf(StandIns.BAD_BYTES) < 0;
        all.set(each.places().get(i), pieces.get(i) + (lost ? StandIns.BAD_BYTES : ""));
      }
    }
    return all.iterator();
  }

  /** Cuts the replaced arguments in the tokens in which the real ones were cut. */
  private List<String> arguments(List<String> pieces) {
    List<Token> tokens = Token.split(String.join("", pieces));
    List<String> replaced = new JsonRedactor(standIns).free(tokens);
    List<String> cut = new ArrayList<>();
    int token = 0;
    int read = 0;
    int written = 0;
    for (String piece : pieces) {
      StringBuilder out = new StringBuilder();
      read += piece.length();
      while (token < tokens.size() && read >= tokens.get(token).text().length()) {
        read -= tokens.get(token).text().length();
        out.append(replaced.get(token++).substring(written));
        written = 0;
      }
      if (read > 0 && written < replaced.get(token).length() - 1) {
        out.append(replaced.get(token).charAt(written++));
      }
      cut.add(out.toString());
    }
    return cut;
  }

  /**
   * Cuts the replaced text evenly, since the lengths of a model's deltas give much of its text
   * away. Deltas that each come twice, or each repeat all before them, do so again.
   */
  private List<String> text(List<String> pieces) {
    int size = pieces.size();
    String whole = String.join("", pieces);
    boolean patterned = size >= 3 && !whole.isBlank() && pieces.stream().distinct().count() > 1;
    List<String> cut = new ArrayList<>();
    if (patterned
        && IntStream.range(1, size).allMatch(i -> pieces.get(i).startsWith(pieces.get(i - 1)))) {
      String last = standIns.text(pieces.get(size - 1));
      IntStream.rangeClosed(1, size)
          .forEach(i -> cut.add(last.substring(0, Math.max(1, share(last, i, size)))));
    } else if (patterned
        && size % 2 == 0
        && IntStream.range(0, size / 2)
            .allMatch(i -> pieces.get(2 * i).equals(pieces.get(2 * i + 1)))) {
      for (int i = 0; i < size; i++) {
        boolean repeats = i > 0 && pieces.get(i).equals(pieces.get(i - 1));
        cut.add(repeats ? cut.get(i - 1) : standIns.newText(0));
      }
    } else {
      String all = standIns.text(whole);
      int inFirstHalf = piecesBeforeRepeat(pieces, whole);
      int half = inFirstHalf == 0 ? 0 : all.length() / 2;
      spread(all.substring(0, half), inFirstHalf, cut);
      spread(all.substring(half), size - inFirstHalf, cut);
    }
    standIns.settle(whole, String.join("", cut));
    return cut;
  }

  /** Returns how many pieces come before the text starts again, or 0 if it does not. */
  private static int piecesBeforeRepeat(List<String> pieces, String whole) {
    int length = 0;
    int before = 0;
    while (2L * length < whole.length()) {
      length += pieces.get(before++).length();
    }
    return whole.substring(0, length).equals(whole.substring(length)) ? before : 0;
  }

  private static void spread(String text, int pieces, List<String> cut) {
    for (int i = 0; i < pieces; i++) {
      cut.add(text.substring(share(text, i, pieces), share(text, i + 1, pieces)));
    }
  }

  private static int share(String text, int parts, int of) {
    return (int) ((long) text.length() * parts / of);
  }

  private static String text(@Nullable JsonValue event, String member) {
    return event instanceof JsonObject object && object.get(member) instanceof JsonString text
        ? text.value()
        : "";
  }
}
