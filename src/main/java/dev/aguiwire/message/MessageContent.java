package dev.aguiwire.message;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import java.util.List;

/**
 * What a user or a tool says: plain text, or a list of parts. The two stay distinct, as they are on
 * the wire.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
public sealed interface MessageContent
    permits MessageContent.Text, MessageContent.Parts, LaterContent {

  /** Returns content that is written as a JSON string. */
  static MessageContent of(String text) {
    return new Text(text);
  }

  /** Returns content that is written as a JSON array. */
  static MessageContent of(List<? extends ContentPart> parts) {
    return new Parts(List.copyOf(parts));
  }

  /** Returns content that is written as a JSON array. */
  static MessageContent of(ContentPart... parts) {
    return of(List.of(parts));
  }

  /** Returns the plain text, or the text parts joined in order. Media is left out. */
  String text();

  /** Returns the parts, or the plain text as a single part. */
  List<ContentPart> parts();

  /**
   * Content that is one string.
   *
   * @param text the string
   */
  @JacksonBinding
  record Text(String text) implements MessageContent {
    /** Refuses null. */
    public Text {
      Require.present(text, "text");
    }

    @Override
    public List<ContentPart> parts() {
      return List.of(TextPart.of(text));
    }
  }

  /**
   * Content that is a list.
   *
   * @param parts the parts, in order
   */
  @JacksonBinding
  record Parts(List<ContentPart> parts) implements MessageContent {
    /** Copies the list. */
    public Parts {
      parts = Require.list(parts, "parts");
    }

    @Override
    public String text() {
      var joined = new StringBuilder();
      for (ContentPart part : parts) {
        if (part instanceof TextPart textPart) {
          joined.append(textPart.text());
        }
      }
      return joined.toString();
    }
  }
}
