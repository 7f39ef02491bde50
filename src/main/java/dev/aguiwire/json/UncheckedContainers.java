package dev.aguiwire.json;

import dev.aguiwire.json.internal.Containers;

/** Opens this package's constructors to the codec. */
final class UncheckedContainers extends Containers {
  @Override
  public JsonObject object(Object[] pairs, int depth, long textLength) {
    return pairs.length <= 2 * MOST_FLAT_MEMBERS
        ? new JsonObject(pairs, depth, textLength)
        : new JsonObject(MemberTable.of(pairs, pairs.length / 2));
  }

  @Override
  public JsonArray array(Object[] elements) {
    return new JsonArray(Rope.of(elements));
  }
}
