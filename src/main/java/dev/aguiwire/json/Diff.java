package dev.aguiwire.json;

import dev.aguiwire.json.internal.Alignment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * The making of a patch from two values. Containers are compared part by part, and one that has
 * changed so much that the parts take more text than the whole is replaced. What the two share is
 * passed over unread.
 */
final class Diff {
  /** So few operations are kept even where a replacement is shorter, as they say what changed. */
  private static final int ALWAYS_KEPT = 4;

  /** About the text of an operation apart from its path and value. */
  private static final int OPERATION_LENGTH = 32;

  private final List<JsonPatchOperation> operations = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private long textLength;

  private Diff() {}

  static List<JsonPatchOperation> between(JsonValue from, JsonValue to) {
    Diff diff = new Diff();
    diff.compare(JsonPointer.ROOT, from, to);
    while (!diff.pending.isEmpty()) {
      diff.pending.pop().run();
    }
    return diff.operations;
  }

  private void compare(JsonPointer at, JsonValue from, JsonValue to) {
    if (plainlySame(from, to)) {
      return;
    }
    int operationsBefore = operations.size();
    long lengthBefore = textLength;
    pending.push(() -> replaceIfShorter(at, to, operationsBefore, lengthBefore));
    List<Runnable> parts = new ArrayList<>();
    if (from instanceof JsonObject a && to instanceof JsonObject b) {
      compareMembers(at, a, b, parts);
    } else if (from instanceof JsonArray a && to instanceof JsonArray b) {
      a.unsharedWith(b).forEach(stretch -> compareElements(at, stretch, parts));
    } else {
      emit(ReplaceOperation.of(at, to), at, to.textLength());
    }
    for (int i = parts.size() - 1; i >= 0; i--) {
      pending.push(parts.get(i));
    }
  }

  private static boolean plainlySame(JsonValue from, JsonValue to) {
    return from == to || (from.depth() == 0 && from.equals(to));
  }

  private void compareMembers(
      JsonPointer at, JsonObject from, JsonObject to, List<Runnable> parts) {
    for (Map.Entry<String, JsonValue> member : from.unsharedWith(to)) {
      if (!to.has(member.getKey())) {
        remove(at.append(member.getKey()));
      }
    }
    for (Map.Entry<String, JsonValue> member : to.unsharedWith(from)) {
      String name = member.getKey();
      JsonValue value = member.getValue();
      JsonValue old = from.get(name);
      if (old == null) {
        parts.add(() -> add(at.append(name), value));
      } else if (!plainlySame(old, value)) {
        parts.add(() -> compare(at.append(name), old, value));
      }
    }
  }

  /** Works from left to right, so each operation has the index that the target has there. */
  private void compareElements(
      JsonPointer at, Unshared.Stretch<JsonValue> stretch, List<Runnable> parts) {
    JsonValue[] old = stretch.old().toArray(new JsonValue[0]);
    JsonValue[] fresh = stretch.fresh().toArray(new JsonValue[0]);
    int[] origins = Alignment.origins(old, fresh);
    int unread = 0;
    for (int i = 0; i <= fresh.length; i++) {
      int place = i;
      int index = stretch.index() + i;
      int origin = i < fresh.length ? origins[i] : old.length;
      if (origin == Alignment.NEW) {
        parts.add(() -> add(at.append(index), fresh[place]));
        continue;
      }
      for (; unread < origin; unread++) {
        parts.add(() -> remove(at.append(index)));
      }
      unread++;
      if (i < fresh.length && !plainlySame(old[origin], fresh[i])) {
        parts.add(() -> compare(at.append(index), old[origin], fresh[place]));
      }
    }
  }

  private void replaceIfShorter(
      JsonPointer at, JsonValue to, int operationsBefore, long lengthBefore) {
    if (operations.size() - operationsBefore > ALWAYS_KEPT
        && lengthOf(at, to.textLength()) < textLength - lengthBefore) {
      operations.subList(operationsBefore, operations.size()).clear();
      textLength = lengthBefore;
      emit(ReplaceOperation.of(at, to), at, to.textLength());
    }
  }

  private void add(JsonPointer at, JsonValue value) {
    emit(AddOperation.of(at, value), at, value.textLength());
  }

  private void remove(JsonPointer at) {
    emit(RemoveOperation.of(at), at, 0);
  }

  private void emit(JsonPatchOperation operation, JsonPointer at, long valueLength) {
    operations.add(operation);
    textLength = Rope.sum(textLength, lengthOf(at, valueLength));
  }

  private static long lengthOf(JsonPointer at, long valueLength) {
    return Rope.sum(OPERATION_LENGTH + (long) at.value().length(), valueLength);
  }
}
