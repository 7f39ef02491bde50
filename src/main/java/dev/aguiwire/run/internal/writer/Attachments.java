package dev.aguiwire.run.internal.writer;

import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import java.util.function.UnaryOperator;

/** The parts of a message that are not text. */
public final class Attachments {
  /** What a model reads in place of a part that it does not get. */
  public static final TextPart LEFT_OUT = TextPart.of("[An attachment was left out.]");

  private Attachments() {}

  public static Message map(Message message, UnaryOperator<ContentPart> change) {
    if (message instanceof UserMessage user) {
      return user.withContent(map(user.content(), change));
    }
    return message instanceof ToolMessage tool
        ? tool.withContent(map(tool.content(), change))
        : message;
  }

  private static MessageContent map(MessageContent content, UnaryOperator<ContentPart> change) {
    return content instanceof MessageContent.Parts
        ? MessageContent.of(
            content.parts().stream().map(p -> p instanceof TextPart ? p : change.apply(p)).toList())
        : content;
  }
}
