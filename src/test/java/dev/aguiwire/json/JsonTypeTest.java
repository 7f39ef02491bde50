package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTypeTest {
  public record Cart(List<String> items, int total) {
    Cart plus(String item) {
      List<String> more = new ArrayList<>(items);
      more.add(item);
      return new Cart(more, total + 4);
    }
  }

  public record Line(String name, int count) implements Comparable<Line> {
    @Override
    public int compareTo(Line other) {
      return name.compareTo(other.name);
    }
  }

  public record Order(List<Line> lines) {}

  public record Sorted(SortedSet<Line> lines) {}

  public record Task(boolean done, int id) {}

  public record Plan(List<Task> tasks) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Settings(Line size, Map<String, Integer> stock, String couponCode) {}

  public record Price(double amount, String note) {}

  private static final List<Object> MAPPERS =
      List.of(
          new com.fasterxml.jackson.databind.ObjectMapper(),
          tools.jackson.databind.json.JsonMapper.builder()
              .enable(tools.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .build());

  static List<Object> mappers() {
    return MAPPERS;
  }

  private static JsonValue json(String text) {
    return JsonValue.parse(text.replace('\'', '"'));
  }

  private static JsonType<Cart> cart(Object mapper) {
    return JsonType.of(mapper, Cart.class).withInitial(new Cart(List.of(), 0));
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void theInitialValueStandsForWhatIsMissing(Object mapper) {
    for (String blank : List.of("{}", "null", "{'theme':'dark'}")) {
      assertThat(cart(mapper).read(json(blank))).isEqualTo(new Cart(List.of(), 0));
    }
    assertThat(cart(mapper).read(json("{'total':3}"))).isEqualTo(new Cart(List.of(), 3));
    assertThat(cart(mapper).update(json("null"), cart -> cart))
        .isEqualTo(json("{'items':[],'total':0}"));
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void theWriterKeepsTheFrontEndsKeysAndSendsOnlyTheChange(Object mapper) {
    List<Event> events = new ArrayList<>();
    var input = RunAgentInput.of("t", "r", List.of()).withState(json("{'theme':'dark'}"));
    try (RunWriter run = RunWriter.open(input, events::add)) {
      run.updateState(cart(mapper), cart -> cart.plus("tea"));
      run.updateState(cart(mapper), cart -> cart);
      run.updateState(cart(mapper), cart -> cart.plus("milk"));
      assertThat(run.stateAs(cart(mapper))).isEqualTo(new Cart(List.of("tea", "milk"), 8));
      assertThat(run.state()).isEqualTo(json("{'theme':'dark','items':['tea','milk'],'total':8}"));
      assertThat(events).hasSize(3);
      assertThat(((StateDeltaEvent) events.get(2)).delta().operations())
          .containsExactly(
              AddOperation.of("/items/1", json("'milk'")),
              ReplaceOperation.of("/total", json("8")));
      run.finish();
    }
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void theTranscriptReadsAndUpdatesIt(Object mapper) {
    assertThat(Transcript.empty().stateAs(cart(mapper)).total()).isZero();
    Transcript changed =
        Transcript.empty()
            .withState(json("{'theme':'dark'}"))
            .withState(cart(mapper), cart -> cart.plus("tea"));
    assertThat(changed.state()).isEqualTo(json("{'theme':'dark','items':['tea'],'total':4}"));
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void argumentsAreReadWithTheirDefaults(Object mapper) {
    JsonType<Line> line = JsonType.of(mapper, Line.class).withInitial(new Line("", 1));
    assertThat(call("{\"name\":\"tea\",\"x\":0}").argumentsAs(line)).isEqualTo(new Line("tea", 1));
    assertThat(call(" ").argumentsAs(line)).isEqualTo(new Line("", 1));
    assertThatIllegalArgumentException().isThrownBy(() -> call("{\"name\":").argumentsAs(line));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> call("{\"count\":\"\\u001b[2J\"}").argumentsAs(line))
        .withMessageContainingAll("as Line", "count")
        .withMessageNotContaining("\u001b");
  }

  private static ToolCall call(String arguments) {
    return ToolCall.of(ToolCallId.of("c"), FunctionCall.of("buy", arguments));
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void unknownMembersFollowTheirElements(Object mapper) {
    JsonType<Order> type = JsonType.of(mapper, Order.class);
    JsonValue state =
        json("{'lines':[{'name':'tea','count':1,'ui':1},{'name':'jam','count':1,'ui':2}]}");
    Line tea = new Line("tea", 1);
    Line jam = new Line("jam", 1);
    Map<List<Line>, String> marksAfter =
        Map.of(
            List.of(jam, tea), "21",
            List.of(jam), "2",
            List.of(new Line("jam", 5)), "2",
            List.of(new Line("egg", 1), tea, new Line("jam", 5)), "-12",
            List.of(new Line("green tea", 1), jam), "12",
            List.of(new Line("egg", 1)), "-");
    marksAfter.forEach(
        (lines, marks) -> {
          JsonValue updated = type.update(state, order -> new Order(lines));
          assertThat(type.read(updated).lines()).isEqualTo(lines);
          assertThat(marks(updated, "/lines")).as("%s", lines).isEqualTo(marks);
        });

    UnaryOperator<Sorted> adding =
        sorted -> {
          sorted.lines().add(new Line("egg", 1));
          return sorted;
        };
    assertThat(marks(JsonType.of(mapper, Sorted.class).update(state, adding), "/lines"))
        .isEqualTo("-21");
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void anIdDecidesWhichElementIsWhich(Object mapper) {
    JsonValue state = json("{'tasks':[{'done':false,'id':1,'ui':1},{'done':false,'id':2,'ui':2}]}");
    Plan changed = new Plan(List.of(new Task(false, 3), new Task(true, 1)));
    assertThat(marks(JsonType.of(mapper, Plan.class).update(state, plan -> changed), "/tasks"))
        .isEqualTo("-1");
  }

  public record Todo(boolean done, String status, String title) {}

  public record Todos(List<Todo> todos) {}

  @ParameterizedTest
  @MethodSource("mappers")
  void aFlagOrASharedValueDoesNotSayWhichElementIsWhich(Object mapper) {
    JsonValue state =
        json(
            "{'todos':[{'done':false,'status':'open','title':'a','ui':1},"
                + "{'done':true,'status':'shut','title':'b','ui':2}]}");
    Todo b = new Todo(true, "shut", "b");
    Todo shutA = new Todo(true, "shut", "a");
    Todo openB = new Todo(false, "open", "b");
    Todo z = new Todo(false, "open", "z");
    Map<List<Todo>, String> marksAfter =
        Map.of(
            List.of(shutA, openB), "12",
            List.of(z, shutA, b), "-12",
            List.of(b, shutA), "21",
            List.of(z, openB, shutA), "-21");
    JsonType<Todos> type = JsonType.of(mapper, Todos.class);
    marksAfter.forEach(
        (todos, marks) ->
            assertThat(marks(type.update(state, old -> new Todos(todos)), "/todos"))
                .as("%s", todos)
                .isEqualTo(marks));
  }

  public record Ranked(int rank, String title) {}

  public record Ranking(List<Ranked> rows) {}

  @ParameterizedTest
  @MethodSource("mappers")
  void aTextOutranksALeadingNumberUnlessItChanged(Object mapper) {
    JsonType<Ranking> type = JsonType.of(mapper, Ranking.class);
    JsonValue state =
        json("{'rows':[{'rank':1,'title':'a','ui':1},{'rank':2,'title':'b','ui':2}]}");
    var renumbered = new Ranking(List.of(new Ranked(1, "b"), new Ranked(2, "a")));
    assertThat(marks(type.update(state, old -> renumbered), "/rows")).isEqualTo("21");
    var renamed = new Ranking(List.of(new Ranked(2, "x")));
    assertThat(marks(type.update(state, old -> renamed), "/rows")).isEqualTo("2");
  }

  public record Purchase(String name, @JsonAlias("qty") int count) {}

  @Test
  void theInitialValueDoesNotOverrideAMemberUnderItsAlias() {
    var type = JsonType.of(MAPPERS.get(1), Purchase.class).withInitial(new Purchase("", 1));
    JsonValue given = json("{'name':'tea','qty':5}");
    assertThat(type.read(given)).isEqualTo(new Purchase("tea", 5));
    assertThat(type.read(type.update(given, old -> new Purchase("tea", old.count() + 1))))
        .isEqualTo(new Purchase("tea", 6));

    // Jackson 2 refuses a second value for a component once it has them all.
    var older = JsonType.of(MAPPERS.get(0), Purchase.class).withInitial(new Purchase("", 1));
    assertThat(older.read(json("{'qty':5,'name':'tea'}"))).isEqualTo(new Purchase("tea", 5));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> older.read(given))
        .withMessageContaining("qty");
  }

  private static String marks(JsonValue state, String list) {
    StringBuilder marks = new StringBuilder();
    for (JsonValue element : ((JsonArray) state.find(list).orElseThrow()).elements()) {
      marks.append(element.find("/ui").map(Object::toString).orElse("-"));
    }
    return marks.toString();
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void nestedClassesGetDefaultsAndWhatWasRemovedStaysRemoved(Object mapper) {
    var initial = new Settings(new Line("cup", 1), Map.of("tea", 1, "jam", 2), "WELCOME");
    JsonType<Settings> type = JsonType.of(mapper, Settings.class).withInitial(initial);
    JsonValue state = json("{'size':{'name':'mug','ui':1}}");
    assertThat(type.read(state).size()).isEqualTo(new Line("mug", 1));

    var changed = new Settings(new Line("mug", 2), Map.of("tea", 1), null);
    JsonValue updated = type.update(state, settings -> changed);
    assertThat(updated)
        .isEqualTo(
            json("{'size':{'name':'mug','ui':1,'count':2},'stock':{'tea':1},'couponCode':null}"));
    assertThat(type.read(updated)).isEqualTo(changed);
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void whatDidNotChangeKeepsItsDigitsAndItsAbsence(Object mapper) {
    JsonValue state = json("{'amount':0.10000000000000000001,'big':1e400}");
    assertThat(JsonType.of(mapper, Price.class).update(state, price -> price))
        .hasToString(state.toString());
  }

  @Test
  void theMappersSettingsApplyButTheRootIsNotWrapped() {
    var mapper =
        new com.fasterxml.jackson.databind.ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(SerializationFeature.WRAP_ROOT_VALUE)
            .enable(DeserializationFeature.UNWRAP_ROOT_VALUE);
    JsonType<Settings> type = JsonType.of(mapper, Settings.class);
    assertThat(type.write(new Settings(null, null, "A"))).isEqualTo(json("{'coupon_code':'A'}"));
    assertThat(type.read(json("{'coupon_code':'A'}")).couponCode()).isEqualTo("A");
  }

  @Test
  void whatCannotWorkIsRefusedWithTheReason() {
    for (Object wrong : List.of("mapper", new YAMLMapper())) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> JsonType.of(wrong, Cart.class))
          .withMessageContaining("JsonType.ofText");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonType.of(MAPPERS.get(0), Cart.class).read(JsonNull.INSTANCE))
        .withMessageContaining("no initial value");
  }
}
