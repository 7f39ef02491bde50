package dev.aguiwire.run.internal.writer;

import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.message.VideoPart;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

  /** Returns null for text, and for a part of an unknown type. */
  public static @Nullable PartSource sourceOf(ContentPart part) {
    if (part instanceof ImagePart image) {
      return image.source();
    } else if (part instanceof AudioPart audio) {
      return audio.source();
    } else if (part instanceof VideoPart video) {
      return video.source();
    }
    return part instanceof DocumentPart document ? document.source() : null;
  }
}
