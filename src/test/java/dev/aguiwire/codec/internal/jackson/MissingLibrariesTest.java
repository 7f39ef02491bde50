package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.json.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Runs the model in a class loader that has only some of the optional libraries. */
class MissingLibrariesTest {
  private static final String STEP = "{\"type\":\"STEP_STARTED\",\"stepName\":\"plan\"}";

  @Test
  void jackson2WorksWithoutDatabind3() throws Exception {
    assertThat(run(WithJackson2.class, ObjectMapper.class, JsonParser.class, JsonProperty.class))
        .isEqualTo(STEP);
  }

  @Test
  void jackson3WorksWithoutJackson2() throws Exception {
    assertThat(run(WithJackson3.class, JsonMapper.class, JsonProperty.class)).isEqualTo(STEP);
  }

  @Test
  void theModelAndReflectionOverItWorkWithNeither() throws Exception {
    assertThat(run(WithNeither.class)).isEqualTo(STEP + " 0");
  }

  @Test
  void aUsersTypeNeedsOnlyItsOwnMapper() throws Exception {
    String updated = "{\"other\":1,\"count\":1}";
    assertThat(run(TypedBy2.class, ObjectMapper.class, JsonParser.class, JsonProperty.class))
        .isEqualTo(updated);
    assertThat(run(TypedBy3.class, JsonMapper.class, JsonProperty.class)).isEqualTo(updated);
    assertThat(run(TypedByHand.class)).isEqualTo(updated);
  }

  private static Object run(Class<? extends Callable<String>> task, Class<?>... libraries)
      throws Exception {
    Stream<Class<?>> inherited =
        Stream.of(task, Event.class, JacksonException.class, Nullable.class, Schema.class);
    URL[] path =
        Stream.concat(inherited, Stream.of(libraries))
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      return ((Callable<?>) loader.loadClass(task.getName()).getConstructor().newInstance()).call();
    }
  }

  public static final class WithJackson2 implements Callable<String> {
    @Override
    public String call() throws Exception {
      var mapper = new ObjectMapper();
      return mapper.writeValueAsString(mapper.readValue(STEP, Event.class));
    }
  }

  public static final class WithJackson3 implements Callable<String> {
    @Override
    public String call() {
      var mapper = new JsonMapper();
      return mapper.writeValueAsString(mapper.readValue(STEP, Event.class));
    }
  }

  public record Counter(long count) {
    static String increased(JsonType<Counter> type) {
      return type.withInitial(new Counter(0))
          .update(JsonValue.parse("{\"other\":1}"), counter -> new Counter(counter.count + 1))
          .toString();
    }
  }

  public static final class TypedBy2 implements Callable<String> {
    @Override
    public String call() {
      return Counter.increased(JsonType.of(new ObjectMapper(), Counter.class));
    }
  }

  public static final class TypedBy3 implements Callable<String> {
    @Override
    public String call() {
      return Counter.increased(JsonType.of(new JsonMapper(), Counter.class));
    }
  }

  public static final class TypedByHand implements Callable<String> {
    @Override
    public String call() {
      // A framework reflects over a bean's class, which fails if a signature names a missing one.
      Objects.requireNonNull(JsonType.class.getDeclaredMethods());
      return Counter.increased(
          JsonType.ofText(
              text ->
                  new Counter(
                      ((JsonNumber) JsonValue.parse(text).find("/count").orElseThrow())
                          .longValueExact()),
              counter -> "{\"count\":" + counter.count() + "}"));
    }
  }

  public static final class WithNeither implements Callable<String> {
    @Override
    public String call() {
      long dangling =
          Stream.of(JacksonBinding.class.getAnnotations())
              .filter(annotation -> annotation.toString().contains("jackson"))
              .count();
      return Unbinder.toJson(Bridge.bind(JsonValue.parse(STEP), Event.class)) + " " + dangling;
    }
  }
}
