package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
  private static final Agent IDLE = run -> {};
  private final Recorded sink = new Recorded(INPUT);
  private final RunWriter run = RunWriter.open(INPUT, sink);

  @Test
  void everyArgumentThatMustNotBeNullIsNamedAndNothingIsSent() {
    List<Object> targets =
        List.of(
            run,
            run.openMessage(),
            run.openToolCall("search"),
            RunOptions.defaults(),
            ChildAgent.local("child", IDLE));
    run.text("running");
    List<Event> before = sink.events();
    int tried = 0;
    for (Object target : targets) {
      for (Method method : target.getClass().getDeclaredMethods()) {
        for (int i = 0;
            i < method.getParameterCount() && Modifier.isPublic(method.getModifiers());
            i++) {
          if (!method.getParameterTypes()[i].isPrimitive()
              && !method.getAnnotatedParameterTypes()[i].isAnnotationPresent(Nullable.class)) {
            assertThat(failureWithNull(target, method, i))
                .as("argument %d of %s", i, method)
                .isInstanceOf(NullPointerException.class)
                .hasMessageMatching("\\w+ is required");
            tried++;
          }
        }
      }
    }
    assertThat(tried).isGreaterThan(80);
    assertThat(sink.events()).isEqualTo(before);
    assertThatThrownBy(() -> run.text(null)).hasMessage("delta is required");
    assertThatThrownBy(() -> run.updateState(state -> null)).hasMessageContaining("gave null");
  }

  @Test
  void aCountThatTheProviderLeftOutIsAbsent() {
    Integer unknown = null;
    Integer known = 7;
    run.usage(
        TokenUsage.of()
            .withInputTokens(known)
            .withOutputTokens(unknown)
            .withTotalTokens(unknown)
            .withReasoningTokens(unknown)
            .withCachedInputTokens(unknown)
            .withCacheWriteInputTokens(unknown));
    run.finish();

    assertThat(sink.conforming().one(RunFinishedEvent.class).usage())
        .containsExactly(TokenUsage.of().withInputTokens(7));
    assertThatThrownBy(() -> TokenUsage.of().withInputTokens(1.5))
        .hasMessage("inputTokens must be a whole number but was 1.5");
  }

  @Test
  void callsWithAnEmptyIdAreAnsweredUnderItInTheOrderTheyWereMade() {
    ToolCallId frontend = run.toolCall("", "confirm", "{}");
    ToolCallId first = run.toolCall("", "search", "{}");
    ToolCallId second = run.toolCall("", "search", "{}");
    run.toolResult("", "one");
    run.toolResult("", "two");
    assertThatThrownBy(() -> run.toolResult("", "three")).hasMessageContaining("no tool call");
    run.finish();

    assertThat(sink.conforming().all(ToolCallResultEvent.class))
        .extracting(ToolCallResultEvent::toolCallId)
        .containsExactly(first, second);
    assertThat(sink.transcript().pendingToolCalls())
        .extracting(ToolCall::id)
        .containsExactly(frontend);
  }

  private Throwable failureWithNull(Object target, Method method, int position) {
    Object[] arguments = new Object[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = i == position ? null : sample(method.getParameterTypes()[i]);
    }
    Throwable thrown = catchThrowable(() -> method.invoke(target, arguments));
    return thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
  }

  private Object sample(Class<?> type) {
    return Stream.of(
            "text",
            INPUT,
            new Recorded(INPUT),
            OutputStream.nullOutputStream(),
            RunOptions.defaults(),
            IDLE,
            run,
            ToolCallId.of("c"),
            MessageId.of("m"),
            MessageContent.of("text"),
            JsonObject.EMPTY,
            List.of(),
            JsonType.<String>ofText(json -> json, json -> json),
            UnaryOperator.identity(),
            (RunListener) operation -> {},
            new byte[32],
            new byte[0][],
            (Executor) Runnable::run,
            (RemoteAgent) input -> null,
            (BiConsumer<ThreadId, RunId>) (thread, id) -> {})
        .filter(type::isInstance)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no sample of " + type));
  }
}
