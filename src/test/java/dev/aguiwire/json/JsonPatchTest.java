package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.testing.Shared;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class JsonPatchTest {
  private static final JsonValue CART = JsonValue.parse("{\"cart\":[\"tea\"],\"total\":3}");

  @TestFactory
  Stream<DynamicTest> everyCaseOfThePublicSuitePasses() {
    List<JsonObject> cases =
        Stream.of("json-patch/tests.json", "json-patch/spec_tests.json")
            .flatMap(file -> ((JsonArray) Shared.json(file)).elements().stream())
            .map(JsonObject.class::cast)
            .filter(example -> !example.has("disabled"))
            .toList();
    assertThat(cases).hasSize(108);
    return cases.stream().map(example -> dynamicTest(example.toString(), () -> check(example)));
  }

  private static void check(JsonObject example) {
    List<Problem> problems = new ArrayList<>();
    List<JsonPatchOperation> operations = new ArrayList<>();
    for (JsonValue operation : ((JsonArray) example.get("patch")).elements()) {
      operations.add(Binder.DEFAULT.bind(operation, JsonPatchOperation.class, problems::add));
    }
    JsonValue document = example.get("doc");
    if (!example.has("error")) {
      assertThat(JsonPatch.of(operations).apply(document)).isEqualTo(example.get("expected"));
    } else if (problems.stream().noneMatch(Problem::isFatal)) {
      assertThatThrownBy(() -> JsonPatch.of(operations).apply(document))
          .isInstanceOf(JsonPatchException.class);
    }
  }

  @Test
  void aFailureSaysWhichOperationAndWhy() {
    JsonPatchOperation test = TestOperation.of("/total", JsonNumber.of(4));
    assertThatThrownBy(() -> JsonPatch.of(RemoveOperation.of("/cart/0"), test).apply(CART))
        .hasMessage("operation 1 (\"test\") failed: expected 4 but was 3 at \"/total\"")
        .isInstanceOfSatisfying(
            JsonPatchException.class, e -> assertThat(e.operation()).isSameAs(test));
  }

  @Test
  void aFailureNamesTheFirstPlaceThatIsMissing() {
    assertFails(AddOperation.of("/user/name/first", CART), "there is nothing at \"/user\"");
    assertFails(
        AddOperation.of("/cart/2", CART),
        "there is no place \"/cart/2\", since its parent is an array of length 1");
    assertFails(
        RemoveOperation.of("/total/net"),
        "there is nothing at \"/total/net\", since its parent is 3");
    assertFails(MoveOperation.of("/cart", "/cart/0"), "\"/cart\" cannot be moved into itself");
  }

  @Test
  void aFailureQuotesNoControlCharacter() {
    assertFails(
        TestOperation.of("/total", JsonString.of("\u009b2J")),
        "expected \"\\u009b2J\" but was 3 at \"/total\"");
  }

  private static void assertFails(JsonPatchOperation operation, String reason) {
    assertThatThrownBy(() -> JsonPatch.of(operation).apply(CART))
        .isInstanceOfSatisfying(
            JsonPatchException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  @Test
  void whatAPatchLeavesAloneIsShared() {
    JsonValue patched = JsonPatch.of(RemoveOperation.of("/total")).apply(CART);
    assertThat(patched.find("/cart")).containsSame(CART.find("/cart").orElseThrow());
  }

  @Test
  void removingTheWholeDocumentLeavesNull() {
    assertThat(JsonPatch.of(RemoveOperation.of("")).apply(CART)).isEqualTo(JsonNull.INSTANCE);
  }

  @Test
  void aGuardSeesADocumentDoubleWithinOnePatchAndItsLengthNeverWrapsAround() {
    List<Long> lengths = new ArrayList<>();
    JsonValue doubled =
        JsonPatch.of(Collections.nCopies(200, CopyOperation.of("", "/-")))
            .apply(JsonArray.EMPTY, step -> lengths.add(step.textLength()));
    assertThat(lengths).hasSize(200).startsWith(4L, 9L, 19L).isSorted().endsWith(Long.MAX_VALUE);
    assertThat(doubled.depth()).isEqualTo(201);
  }
}
