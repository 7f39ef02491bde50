package dev.aguiwire.json;

import dev.aguiwire.internal.Text;
import java.util.List;

/** The application of one operation, which knows its place in the patch in case it fails. */
record PatchStep(int index, JsonPatchOperation operation) {
  private static final int LONGEST_SHOWN = 80;

  private enum Edit {
    ADD,
    REPLACE,
    REMOVE
  }

  JsonValue applyTo(JsonValue document) {
    if (operation instanceof AddOperation add) {
      return edit(document, add.path(), Edit.ADD, add.value());
    } else if (operation instanceof ReplaceOperation replace) {
      return edit(document, replace.path(), Edit.REPLACE, replace.value());
    } else if (operation instanceof RemoveOperation remove) {
      return edit(document, remove.path(), Edit.REMOVE, JsonNull.INSTANCE);
    } else if (operation instanceof CopyOperation copy) {
      return edit(document, copy.path(), Edit.ADD, existing(document, copy.from()));
    } else if (operation instanceof MoveOperation move) {
      return move(document, move.from(), move.path());
    } else if (operation instanceof TestOperation test) {
      JsonValue found = existing(document, test.path());
      if (!found.equals(test.value())) {
        throw failure(
            "expected %s but was %s at %s"
                .formatted(show(test.value()), show(found), Text.quote(test.path().value())));
      }
      return document;
    }
    throw failure("RFC 6902 has no such operation");
  }

  private JsonValue move(JsonValue document, JsonPointer from, JsonPointer to) {
    JsonValue moved = existing(document, from);
    if (from.equals(to)) {
      return document;
    }
    if (to.value().startsWith(from.value() + "/")) {
      throw failure(Text.quote(from.value()) + " cannot be moved into itself");
    }
    return edit(edit(document, from, Edit.REMOVE, JsonNull.INSTANCE), to, Edit.ADD, moved);
  }

  private JsonValue existing(JsonValue document, JsonPointer pointer) {
    List<String> path = pointer.segments();
    JsonValue current = document;
    for (int level = 0; level < path.size(); level++) {
      current = child(current, path, level);
    }
    return current;
  }

  private JsonValue edit(JsonValue document, JsonPointer pointer, Edit edit, JsonValue value) {
    List<String> path = pointer.segments();
    if (path.isEmpty()) {
      return value;
    }
    int last = path.size() - 1;
    JsonValue[] parents = new JsonValue[path.size()];
    parents[0] = document;
    for (int level = 0; level < last; level++) {
      parents[level + 1] = child(parents[level], path, level);
    }
    JsonValue changed;
    if (edit == Edit.ADD) {
      changed = added(parents[last], path, value);
    } else {
      child(parents[last], path, last);
      changed =
          edit == Edit.REMOVE
              ? removed(parents[last], path.get(last))
              : replaced(parents[last], path.get(last), value);
    }
    for (int level = last - 1; level >= 0; level--) {
      changed = replaced(parents[level], path.get(level), changed);
    }
    return changed;
  }

  private JsonValue added(JsonValue parent, List<String> path, JsonValue value) {
    String segment = path.get(path.size() - 1);
    if (parent instanceof JsonObject object) {
      return object.with(segment, value);
    }
    if (parent instanceof JsonArray array) {
      int at = segment.equals("-") ? array.size() : JsonPointer.index(segment);
      if (at >= 0 && at <= array.size()) {
        return array.insert(at, value);
      }
    }
    throw missing("no place ", parent, path);
  }

  private static JsonValue replaced(JsonValue parent, String segment, JsonValue value) {
    return parent instanceof JsonObject object
        ? object.with(segment, value)
        : ((JsonArray) parent).with(JsonPointer.index(segment), value);
  }

  private static JsonValue removed(JsonValue parent, String segment) {
    return parent instanceof JsonObject object
        ? object.without(segment)
        : ((JsonArray) parent).without(JsonPointer.index(segment));
  }

  private JsonValue child(JsonValue parent, List<String> path, int level) {
    JsonValue child = JsonPointer.child(parent, path.get(level));
    if (child == null) {
      throw missing("nothing at ", parent, path.subList(0, level + 1));
    }
    return child;
  }

  private JsonPatchException missing(String what, JsonValue parent, List<String> path) {
    String why = "";
    if (parent instanceof JsonArray array) {
      why = ", since its parent is an array of length " + array.size();
    } else if (!(parent instanceof JsonObject)) {
      why = ", since its parent is " + show(parent);
    }
    StringBuilder place = new StringBuilder();
    path.forEach(segment -> place.append(JsonPointer.ROOT.append(segment)));
    return failure("there is " + what + Text.quote(place.toString()) + why);
  }

  private static String show(JsonValue value) {
    if (value.textLength() <= LONGEST_SHOWN) {
      return Text.safe(value.toString());
    } else if (value instanceof JsonObject object) {
      return "an object of size " + object.size();
    } else if (value instanceof JsonArray array) {
      return "an array of length " + array.size();
    }
    return value instanceof JsonString string ? Text.quote(string.value()) : "a long number";
  }

  private JsonPatchException failure(String reason) {
    return new JsonPatchException(index, operation, reason);
  }
}
