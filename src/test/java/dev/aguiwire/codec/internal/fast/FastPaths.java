package dev.aguiwire.codec.internal.fast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.DocumentReader;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.JsonOutput;
import dev.aguiwire.testing.JsonMeasures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds the fast paths to the reference. */
final class FastPaths {
  private static final Limits LIMITS = Limits.defaults().withMaxDepth(12).withMaxNumberLength(40);

  // Kept from call to call, so that what they remember of earlier input is put to the test.
  private final FastReader clean =
      new FastReader(LIMITS, ProtocolVersion.V1_0, false, false).forStream(new RepeatedDelta());
  private final FastReader keeping = new FastReader(LIMITS, ProtocolVersion.V1_0, true, false);
  private final FastReader withoutNulls = new FastReader(LIMITS, ProtocolVersion.V1_0, false, true);

  /**
   * Fails if a fast path makes anything of the bytes that the reference does not.
   *
   * @return whether the strict fast path took them
   */
  boolean check(byte[] bytes, Class<?> type) {
    Object tree = read(clean, bytes, JsonValue.class);
    Object strict = read(clean, bytes, type);
    Object tolerant = read(keeping, bytes, type);
    Object nullsAbsent = read(withoutNulls, bytes, type);
    if (tree == null && strict == null && tolerant == null && nullsAbsent == null) {
      return false;
    }
    Frame frame = Frame.of(bytes, 0, bytes.length, 1);
    List<JsonPointer> duplicates = new ArrayList<>();
    JsonValue json = DocumentReader.read(frame.text(), LIMITS, false, duplicates::add);
    assertThat(frame.isValidUtf8()).as(frame.text()).isTrue();
    assertThat(duplicates).as(frame.text()).isEmpty();
    assertThat(String.valueOf(tree)).isEqualTo(json.toString());
    assertThat(JsonMeasures.of((JsonValue) tree)).as(frame.text()).isEqualTo(JsonMeasures.of(json));

    List<Problem> problems = new ArrayList<>();
    Object reference = Binder.DEFAULT.bind(json, type, problems::add);
    if (strict != null) {
      assertThat(problems).as(frame.text()).isEmpty();
      assertSame(strict, reference);
    }
    if (tolerant != null) {
      assertThat(problems).as(frame.text()).noneMatch(Problem::isFatal);
      assertSame(tolerant, reference);
    }
    if (nullsAbsent != null) {
      problems.clear();
      reference = Binder.DEFAULT.withNullsAsAbsent(true).bind(json, type, problems::add);
      assertThat(problems)
          .as(frame.text())
          .map(Problem::kind)
          .isSubsetOf(Problem.Kind.RETIRED_NULL, Problem.Kind.TOLERATED_NULL);
      assertSame(nullsAbsent, reference);
    }
    return strict != null;
  }

  boolean takesTolerantly(byte[] bytes, Class<?> type) {
    check(bytes, type);
    return read(keeping, bytes, type) != null;
  }

  /** Reads the bytes alone, and amid others that would complete a document if they were read. */
  private static Object read(FastReader reader, byte[] bytes, Class<?> type) {
    Object alone = reader.read(bytes, 0, bytes.length, ValueType.of(type));
    byte[] padded = new byte[bytes.length + 20];
    Arrays.fill(padded, (byte) '}');
    System.arraycopy(bytes, 0, padded, 3, bytes.length);
    padded[3 + bytes.length] = '"';
    assertThat(reader.read(padded, 3, bytes.length, ValueType.of(type))).isEqualTo(alone);
    return alone;
  }

  /** Compares the text too, since equality overlooks the order of members and the digits. */
  private static void assertSame(Object fast, Object reference) {
    assertThat(fast).isEqualTo(reference);
    JsonOutput written = new JsonOutput();
    FastWriter.write(fast, written);
    assertThat(written).hasToString(Unbinder.toJson(reference).toString());
  }
}
