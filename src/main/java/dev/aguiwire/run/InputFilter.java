package dev.aguiwire.run;

import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.run.internal.writer.Attachments;
import dev.aguiwire.stream.internal.Messages;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes out of a client's messages what would reach a model with the server's authority.
 *
 * <pre>{@code
 * List<Message> prompt = InputFilter.safe().apply(run.history());
 * }</pre>
 *
 * <p>A system or developer message would rewrite the agent's instructions. A URL such as {@code
 * s3:} or {@code file:}, or a provider's file id, would be read with the server's credentials. A
 * part that is taken out becomes a short note, so that no message is left empty and the model knows
 * that something was there. Instances are immutable.
 *
 * @since 1.1
 */
public final class InputFilter {
  private static final InputFilter SAFE = new InputFilter(false, Set.of("http", "https"), false);

  private final boolean systemMessages;
  private final Set<String> schemes;
  private final boolean fileIds;

  private InputFilter(boolean systemMessages, Set<String> schemes, boolean fileIds) {
    this.systemMessages = systemMessages;
    this.schemes = schemes;
    this.fileIds = fileIds;
  }

  /** Returns the filter that admits no such message, and only inline media and HTTP URLs. */
  public static InputFilter safe() {
    return SAFE;
  }

  /** Returns a filter that admits system and developer messages. */
  public InputFilter withSystemMessages() {
    return new InputFilter(true, schemes, fileIds);
  }

  /**
   * Returns a filter that admits media URLs of these schemes, in place of {@code http} and {@code
   * https}. Give none if your model's client downloads URLs itself, from inside your network.
   *
   * @throws IllegalArgumentException if one is not a scheme, such as {@code s3}
   */
  public InputFilter withUrlSchemes(String... schemes) {
    for (String scheme : schemes) {
      if (!scheme.matches("[A-Za-z][A-Za-z0-9+.-]*")) {
        throw new IllegalArgumentException("expected a scheme such as s3 but was " + scheme);
      }
    }
    return new InputFilter(
        systemMessages,
        Stream.of(schemes).map(s -> s.toLowerCase(Locale.ROOT)).collect(Collectors.toSet()),
        fileIds);
  }

  /** Returns a filter that admits the ids of files that a provider holds. */
  public InputFilter withFileIds() {
    return new InputFilter(systemMessages, schemes, true);
  }

  /** Returns the messages without what this filter does not admit, in users' and tools' alike. */
  public List<Message> apply(List<? extends Message> messages) {
    return messages.stream()
        .filter(
            m -> systemMessages || !(m instanceof SystemMessage || m instanceof DeveloperMessage))
        .map(m -> Attachments.map(m, part -> admits(part) ? part : Attachments.LEFT_OUT))
        .toList();
  }

  private boolean admits(ContentPart part) {
    PartSource source = Messages.sourceOf(part);
    if (source instanceof UrlSource url) {
      try {
        String scheme = new URI(url.value()).getScheme();
        return scheme != null && schemes.contains(scheme.toLowerCase(Locale.ROOT));
      } catch (URISyntaxException e) {
        return false;
      }
    }
    return source instanceof DataSource || (fileIds && source instanceof FileSource);
  }
}
