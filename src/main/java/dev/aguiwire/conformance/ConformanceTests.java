package dev.aguiwire.conformance;

import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.conformance.internal.check.RoundTrip;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.internal.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/**
 * JUnit 5 tests made from a folder of recordings, so that a new recording is a new test.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; recordings() {
 *   return ConformanceTests.in(Path.of("src/test/recordings"));
 * }
 * </pre>
 *
 * <p>Each recording gets two tests. One checks it. The other decodes every event to a record,
 * encodes it again and compares the JSON. This class needs {@code junit-jupiter-api}.
 */
@SuppressWarnings("exports") // JUnit is optional, and its users require it themselves.
public final class ConformanceTests {
  private ConformanceTests() {}

  /**
   * Returns the tests of every recording under the folder, judged as a producer's.
   *
   * @throws IllegalArgumentException if the folder holds no recording
   */
  public static Stream<DynamicNode> in(Path folder) {
    return in(folder, Checker.producer());
  }

  /**
   * Returns the tests of every recording under the folder, judged by this checker.
   *
   * @throws IllegalArgumentException if the folder holds no recording
   */
  public static Stream<DynamicNode> in(Path folder, Checker checker) {
    OptionalDependency.JUNIT.require("ConformanceTests");
    List<Recording> recordings = Recording.find(folder);
    if (recordings.isEmpty()) {
      throw new IllegalArgumentException("there is no recording in " + folder.toAbsolutePath());
    }
    return recordings.stream().map(recording -> Nodes.of(folder, recording, checker));
  }

  /** Apart, so that the class above links without JUnit and can say that it is missing. */
  private static final class Nodes {
    private Nodes() {}

    static DynamicNode of(Path folder, Recording recording, Checker checker) {
      Path file = recording.path().orElse(folder);
      String prefix = folder + file.getFileSystem().getSeparator();
      String name = recording.name();
      Recording limited =
          recording.withLimits(requireNonNullElse(checker.limits(), recording.limits()));
      return dynamicContainer(
          Text.safe(name.startsWith(prefix) ? name.substring(prefix.length()) : name),
          file.toUri(),
          Stream.of(
              dynamicTest("conforms", () -> Conformance.assertPasses(checker.check(limited))),
              dynamicTest(
                  "round-trips", () -> RoundTrip.verify(limited.source(), checker.version()))));
    }
  }
}
