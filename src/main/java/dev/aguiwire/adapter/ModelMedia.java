package dev.aguiwire.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.message.VideoPart;
import dev.aguiwire.run.internal.writer.Attachments;
import dev.aguiwire.stream.internal.Messages;
import java.net.URLConnection;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each attachment a plain media type that the model takes, or puts text in its place. */
final class ModelMedia {
  private ModelMedia() {}

  static ContentPart usable(ContentPart part, List<String> accepted) {
    PartSource source = Messages.sourceOf(part);
    if (source instanceof DataSource data) {
      String type = plain(data.mimeType());
      byte[] bytes;
      try {
        bytes = Base64.getDecoder().decode(data.value());
      } catch (IllegalArgumentException e) {
        return Attachments.LEFT_OUT;
      }
      if (type.startsWith("text/") || type.equals("application/json")) {
        return TextPart.of(new String(bytes, UTF_8));
      }
      return bytes.length == 0 ? Attachments.LEFT_OUT : typed(type, accepted, data::withMimeType);
    } else if (source instanceof UrlSource url) {
      return typed(typeOf(part, url.mimeType(), url.value()), accepted, url::withMimeType);
    } else if (source instanceof FileSource file) {
      return typed(typeOf(part, file.mimeType(), file.value()), accepted, file::withMimeType);
    }
    return Attachments.LEFT_OUT;
  }

  /** A provider finds the type of a linked file itself, but frameworks want one to choose by. */
  private static String typeOf(ContentPart part, @Nullable String declared, String name) {
    String type = declared != null ? declared : URLConnection.guessContentTypeFromName(name);
    if (type != null) {
      return plain(type);
    }
    return part instanceof ImagePart
        ? "image/jpeg"
        : part instanceof DocumentPart ? "application/pdf" : "";
  }

  private static String plain(String type) {
    String plain = type.replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
    return plain.equals("image/jpg") ? "image/jpeg" : plain;
  }

  private static ContentPart typed(
      String type, List<String> accepted, Function<String, PartSource> source) {
    String family = type.substring(0, type.indexOf('/') + 1);
    if (!type.matches("[\\w.+-]+/[\\w.+-]+")
        || !(accepted.contains(type) || accepted.contains(family + "*"))) {
      return Attachments.LEFT_OUT;
    }
    return switch (family) {
      case "image/" -> ImagePart.of(source.apply(type));
      case "audio/" -> AudioPart.of(source.apply(type));
      case "video/" -> VideoPart.of(source.apply(type));
      default -> DocumentPart.of(source.apply(type));
    };
  }
}
