package dev.aguiwire.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.http.AgentTester;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Transcript;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The adapters' own tests cover what a real model can be made to do. */
class ModelAgentTest {
  private final Queue<Consumer<ModelReply>> replies = new ArrayDeque<>();
  private List<Message> prompt;

  private final ModelAgent agent =
      ModelAgent.of(
          run -> {
            while (!run.isWaiting() && !run.isAnswered()) {
              prompt = run.history();
              for (ToolCall call : run.ask(Set.of("echo"), this::reply)) {
                run.startTool(call.id());
                assertThat(ModelAgent.currentCall()).isEqualTo(call.id());
                run.toolSucceeded(call.id(), MessageContent.of(call.function().arguments()));
              }
            }
          });

  private void reply(ModelReply reply) {
    if (replies.isEmpty()) {
      reply.text("Done.");
    } else {
      replies.remove().accept(reply);
    }
    reply.complete();
  }

  private List<String> promptFor(ModelAgent configured, Message... messages) {
    RunWriter.open(RunAgentInput.of("t", "r", List.of(messages)), event -> {}).execute(configured);
    return prompt.stream().map(ModelAgentTest::describe).toList();
  }

  private static String describe(Message message) {
    if (message instanceof AssistantMessage reply) {
      return "assistant "
          + reply.content()
          + (reply.encryptedValue() == null ? "" : " signed " + reply.encryptedValue());
    } else if (message instanceof ReasoningMessage thought) {
      return "reasoning " + thought.content();
    }
    return message instanceof ToolMessage result
        ? "tool " + result.content().text()
        : "user " + ((UserMessage) message).content().text();
  }

  private static AssistantMessage calling(String id) {
    return AssistantMessage.of("m" + id)
        .withToolCalls(List.of(ToolCall.of(id, FunctionCall.of("echo", "{}"))));
  }

  @Test
  void aHistoryThatAProviderWouldRefuseIsPutInOrder() {
    assertThat(
            promptFor(
                agent,
                ToolMessage.of("t0", "nowhere", "orphan"),
                UserMessage.of("u1", " "),
                AssistantMessage.of("empty"),
                calling("a"),
                ToolMessage.of("t1", "a", "").withError("timed out"),
                ToolMessage.of("t2", "a", "again"),
                calling("b"),
                ReasoningMessage.of("r", "cut short"),
                UserMessage.of("u2", "Well?")))
        .containsExactly(
            "user [The user has not written anything.]",
            "assistant null",
            "tool Error: timed out",
            "assistant null",
            "tool The call was cancelled.",
            "user Well?");
    assertThat(promptFor(agent)).containsExactly("user [The user has not written anything.]");
  }

  @Test
  void aWindowKeepsWholeTurnsAndAlwaysTheLast() {
    Message[] history = {
      UserMessage.of("u1", "one"),
      AssistantMessage.of("a1").withContent("A"),
      UserMessage.of("u2", "two"),
      AssistantMessage.of("a2").withContent("B"),
      UserMessage.of("u3", "three"),
      calling("c"),
      ToolMessage.of("t", "c", "C")
    };

    assertThat(promptFor(agent.withMaxMessages(7), history)).hasSize(7);
    assertThat(promptFor(agent.withMaxMessages(6), history)).hasSize(5).startsWith("user two");
    assertThat(promptFor(agent.withMaxMessages(5), history)).hasSize(5);
    assertThat(promptFor(agent.withMaxMessages(1), history))
        .containsExactly("user three", "assistant null", "tool C");
  }

  @Test
  void aFunctionChangesEveryTurnAndTheContextForTheModelAlone() {
    UnaryOperator<Message> mask =
        m ->
            m instanceof UserMessage user
                ? user.withContent(MessageContent.of(user.content().text().replaceAll("\\d", "#")))
                : m;
    Conversation chat =
        AgentTester.of(agent.withHistory(all -> all.stream().map(mask).toList()))
            .conversation()
            .setContext(List.of(Context.of("PIN", "12")));
    chat.send("card 4111");

    Transcript transcript = chat.send("Thanks");

    assertThat(prompt)
        .map(ModelAgentTest::describe)
        .containsExactly(
            "user card ####",
            "assistant Done.",
            "user Context from the application:\n- PIN: ##",
            "user Thanks");
    assertThat(describe(transcript.messages().get(0))).isEqualTo("user card 4111");
  }

  @Test
  void anAttachmentGetsAPlainTypeOrIsLeftOut() {
    ContentPart note = TextPart.of("[An attachment was left out.]");
    ContentPart sound = AudioPart.of(DataSource.of("AA==", "audio/wav"));
    var given =
        UserMessage.of(
            MessageId.of("u"),
            MessageContent.of(
                List.of(
                    DocumentPart.of(DataSource.of("AA==", "Image/JPG; q=1")),
                    ImagePart.of(UrlSource.of("https://example.org/a.png")),
                    ImagePart.of(DataSource.of("not base64!", "image/png")),
                    ImagePart.of(DataSource.of("AA==", "image/heic")),
                    sound)));

    promptFor(agent, given);
    assertThat(((UserMessage) prompt.get(0)).content().parts())
        .containsExactly(
            ImagePart.of(DataSource.of("AA==", "image/jpeg")),
            ImagePart.of(UrlSource.of("https://example.org/a.png").withMimeType("image/png")),
            note,
            note,
            note);

    promptFor(agent.withMediaTypes("audio/*"), given);
    assertThat(((UserMessage) prompt.get(0)).content().parts())
        .containsExactly(note, note, note, note, sound);
  }

  @Test
  void aSignatureComesBackFromReasoningFromACallAndFromText() {
    replies.add(
        reply -> {
          reply.reasoning("Hm.");
          reply.toolCall(0, "a", "echo", "");
          reply.signature("1");
        });
    replies.add(
        reply -> {
          reply.toolCall(0, "a", "echo", "{}");
          reply.signature("2");
        });
    replies.add(
        reply -> {
          reply.text("Yes.");
          reply.signature("3");
        });
    Conversation chat = AgentTester.of(agent).conversation();
    chat.send("Well?");

    chat.send("Sure?");

    assertThat(prompt)
        .map(ModelAgentTest::describe)
        .containsExactly(
            "user Well?",
            "reasoning Hm.",
            "assistant null signed 1",
            "tool {}",
            "assistant null signed 2",
            "tool {}",
            "assistant Yes. signed 3",
            "user Sure?");
  }

  @Test
  void callsThatShareAnIdOrHaveNoneGetTheirOwnResults() {
    replies.add(
        reply -> {
          reply.toolCallDelta(0, "same", "echo", "{\"n\"");
          reply.toolCall(1, "same", "echo", "{\"n\":1}");
          reply.toolCall(0, "same", "echo", "{\"n\":0}");
          reply.toolCall(2, "", "echo", "{\"n\":2}");
          reply.usage(TokenUsage.of().withInputTokens(1).withCachedInputTokens(5));
        });

    Transcript transcript = AgentTester.of(agent).conversation().send("Go");

    assertThat(prompt)
        .map(ModelAgentTest::describe)
        .endsWith("tool {\"n\":0}", "tool {\"n\":1}", "tool {\"n\":2}");
    assertThat(transcript.lastRun().orElseThrow().usage())
        .containsExactly(TokenUsage.of().withInputTokens(1));
  }

  @Test
  void aModelThatNeverStopsCallingFailsTheRun() {
    for (int i = 0; i < 5; i++) {
      replies.add(reply -> reply.toolCall(0, null, "echo", "{}"));
    }

    assertThatThrownBy(() -> AgentTester.of(agent.withMaxRounds(3)).conversation().send("Go"))
        .hasMessageContaining("withMaxRounds");
    assertThat(replies).hasSize(2);
  }

  @Test
  void aRequestIsClosedEvenIfTheMeansComeAfterTheStop() {
    var late = new AtomicReference<ModelReply>();
    List<String> closed = new ArrayList<>();
    ModelAgent stopping =
        ModelAgent.of(
            run ->
                run.ask(
                    Set.of(),
                    reply -> {
                      late.set(reply);
                      reply.onAbandon(() -> closed.add("early"));
                      run.writer().cancel();
                    }));

    AgentTester.of(stopping).conversation().send("Go");
    late.get().onAbandon(() -> closed.add("late"));

    assertThat(closed).containsExactly("early", "late");
  }

  @Test
  void noToolStartsThatWasNotHandedOutAndNoRunIsCurrentOutsideOne() {
    Conversation chat =
        AgentTester.of(ModelAgent.of(run -> run.startTool(ToolCallId.of("c")))).conversation();

    assertThatIllegalArgumentException().isThrownBy(() -> chat.send("Go"));
    assertThatIllegalStateException().isThrownBy(ModelAgent::currentRun);
  }
}
