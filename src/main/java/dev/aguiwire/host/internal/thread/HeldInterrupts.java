package dev.aguiwire.host.internal.thread;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * What a run leaves the next about its thread's interrupts, beyond what its ending says. It is
 * stored among the children's checkpoints, where no follower sees it.
 *
 * @param key signs the thread's approvals; in hexadecimal
 * @param unused the interrupts whose answers no agent saw, because the run failed before it began
 */
record HeldInterrupts(String key, List<Interrupt> unused) {
  /** The member that tells this from a checkpoint. Its value is the version of the format. */
  private static final String MARK = "heldInterrupts";

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int KEY_BYTES = 32;

  static HeldInterrupts withNewKey() {
    byte[] key = new byte[KEY_BYTES];
    RANDOM.nextBytes(key);
    return new HeldInterrupts(HexFormat.of().formatHex(key), List.of());
  }

  static boolean isOne(JsonValue stored) {
    return stored instanceof JsonObject json && json.has(MARK);
  }

  static HeldInterrupts among(List<JsonValue> stored) {
    for (JsonValue value : stored) {
      if (value instanceof JsonObject json
          && json.has(MARK)
          && json.get("key") instanceof JsonString key) {
        return new HeldInterrupts(key.value(), interruptsIn(json));
      }
    }
    return withNewKey();
  }

  /** Returns the interrupts of one of these, or of a checkpoint. */
  static List<Interrupt> interruptsIn(JsonValue stored) {
    if (!(stored instanceof JsonObject json && json.get("interrupts") instanceof JsonArray all)) {
      return List.of();
    }
    List<Interrupt> interrupts = new ArrayList<>();
    for (JsonValue each : all.elements()) {
      Interrupt interrupt = Binder.DEFAULT.bind(each, Interrupt.class, problem -> {});
      if (interrupt != null) {
        interrupts.add(interrupt);
      }
    }
    return interrupts;
  }

  byte[] keyBytes() {
    return HexFormat.of().parseHex(key);
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .put(MARK, 1)
        .put("key", key)
        .put("interrupts", Unbinder.toJson(unused))
        .build();
  }
}
