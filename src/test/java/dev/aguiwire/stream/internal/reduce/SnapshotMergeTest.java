package dev.aguiwire.stream.internal.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the tree to the plain rule, with so few ids that they collide all the time. */
class SnapshotMergeTest {
  private final Random random = new Random(1);

  private static final class Heard implements TranscriptListener {
    final List<List<Message>> lists = new ArrayList<>();
    int index;

    @Override
    public void onMessagesReplaced(List<Message> messages) {
      lists.add(messages);
    }

    @Override
    public void onMessageAdded(int index, Message message) {
      this.index = index;
    }

    @Override
    public void onTextAppended(int index, MessageId id, String delta) {
      this.index = index;
    }
  }

  private static List<Message> plainMerge(List<Message> held, List<Message> snapshot) {
    Map<MessageId, Message> copies = new HashMap<>();
    snapshot.forEach(message -> copies.put(message.id(), message));
    List<Message> merged = new ArrayList<>();
    for (Message message : held) {
      if (copies.containsKey(message.id()) || Messages.sparedBy(snapshot).test(message.role())) {
        merged.add(copies.getOrDefault(message.id(), message));
      }
    }
    List<MessageId> heldIds = held.stream().map(Message::id).toList();
    snapshot.stream().filter(message -> !heldIds.contains(message.id())).forEach(merged::add);
    return MessageOrder.resultsBesideCalls(merged);
  }

  private MessageId id() {
    return MessageId.of("m" + random.nextInt(16));
  }

  /** Kinds from 4 on are those that a snapshot can spare. */
  private Message message(int kinds) {
    ToolCallId call = ToolCallId.of("c" + random.nextInt(2));
    return switch (random.nextInt(kinds)) {
      case 0, 1 ->
          AssistantMessage.of(id())
              .withToolCalls(List.of(ToolCall.of(call, FunctionCall.of("f", ""))));
      case 2, 3 -> ToolMessage.of(id(), call, MessageContent.of("" + random.nextInt()));
      case 4, 6 -> ActivityMessage.of(id(), "plan", JsonObject.EMPTY);
      default -> ReasoningMessage.of(id(), "");
    };
  }

  private List<Message> messages(int count, int kinds) {
    return Stream.generate(() -> message(kinds)).limit(count).toList();
  }

  @Test
  void aSnapshotLeavesWhatThePlainRuleDoesAndItsListNeverChanges() {
    for (int run = 0; run < 400; run++) {
      Heard heard = new Heard();
      MessageList list = new MessageList(messages(random.nextInt(20), 8), heard);
      List<List<Message>> expected = new ArrayList<>();
      for (int round = 0; round < 6; round++) {
        List<Message> snapshot = messages(random.nextInt(9), 4 + random.nextInt(5) / 2);
        List<Message> merged = plainMerge(list.messages(), snapshot);
        expected.add(merged);
        list.adopt(snapshot);
        goOnLikeAFreshList(list, heard, merged);
      }
      assertThat(heard.lists).isEqualTo(expected);
    }
  }

  private void goOnLikeAFreshList(MessageList list, Heard heard, List<Message> start) {
    Heard freshlyHeard = new Heard();
    MessageList fresh = new MessageList(start, freshlyHeard);
    for (Message message : messages(4, 8)) {
      MessageId target = id();
      for (MessageList each : List.of(list, fresh)) {
        each.appendText(target, "x");
        if (message instanceof ToolMessage result) {
          each.addResult(result);
        } else if (message instanceof ActivityMessage activity
            && each.role(activity.id()) != null) {
          each.replace(activity);
        } else {
          each.append(message);
          assertThat(heard.index).isEqualTo(list.messages().size() - 1);
        }
      }
      if (list.appendText(target, "y") && fresh.appendText(target, "y")) {
        int first = list.messages().stream().map(Message::id).toList().indexOf(target);
        assertThat(heard.index).isEqualTo(first);
      }
    }
    assertThat(list.messages()).isEqualTo(fresh.messages());
  }
}
