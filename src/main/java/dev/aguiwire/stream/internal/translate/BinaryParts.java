package dev.aguiwire.stream.internal.translate;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the retired {@code binary} content part into a media part. One with neither data nor a
 * URL has no translation, and is left for enforcement to strip.
 */
final class BinaryParts {
  private BinaryParts() {}

  /** Upgrades the parts of each message in the holder's {@code messages}. */
  static JsonObject upgradeMessages(JsonObject holder, String pointer, Consumer<Finding> findings) {
    if (!(holder.get("messages") instanceof JsonArray messages)) {
      return holder;
    }
    JsonArray upgraded = messages;
    int index = 0;
    for (JsonValue element : messages.elements()) {
      if (element instanceof JsonObject message
          && message.get("content") instanceof JsonArray parts
          && parts.elements().stream().anyMatch(part -> text(part, "type").equals("binary"))) {
        String at = pointer + "/messages/" + index + "/content/";
        upgraded = upgraded.with(index, message.with("content", upgradeParts(parts, at, findings)));
      }
      index++;
    }
    return holder.with("messages", upgraded);
  }

  private static JsonArray upgradeParts(
      JsonArray parts, String pointer, Consumer<Finding> findings) {
    Set<String> present = new HashSet<>();
    for (JsonValue part : parts.elements()) {
      present.add(identity(part, ""));
      present.add(identity(part, filename(part)));
    }
    List<JsonValue> upgraded = new ArrayList<>();
    int index = 0;
    for (JsonValue part : parts.elements()) {
      JsonObject media = mediaPart(part);
      if (media == null) {
        upgraded.add(part);
      } else {
        boolean duplicate = present.contains(identity(media, filename(media)));
        String fate =
            duplicate
                ? "it repeats another part and is removed"
                : "it is read as " + quote(text(media, "type"));
        String loss = text(part, "id").isEmpty() ? "" : ", without its id";
        findings.accept(
            Findings.tolerated(
                Rule.RETIRED_SHAPE_NOT_EMITTED,
                pointer + index,
                "the \"binary\" part is retired: " + fate + loss));
        if (!duplicate) {
          upgraded.add(media);
        }
      }
      index++;
    }
    return JsonArray.of(upgraded);
  }

  private static @Nullable JsonObject mediaPart(JsonValue part) {
    String sourceType = text(part, "data").isEmpty() ? "url" : "data";
    if (!text(part, "type").equals("binary")
        || !(member(part, "mimeType") instanceof JsonString mimeType)
        || text(part, sourceType).isEmpty()) {
      return null;
    }
    String type =
        Stream.of("image", "audio", "video")
            .filter(kind -> mimeType.value().startsWith(kind + "/"))
            .findFirst()
            .orElse("document");
    JsonObject source =
        JsonObject.builder()
            .put("type", sourceType)
            .put("value", text(part, sourceType))
            .put("mimeType", mimeType)
            .build();
    JsonObject media = JsonObject.builder().put("type", type).put("source", source).build();
    String filename = text(part, "filename");
    return filename.isEmpty()
        ? media
        : media.with("metadata", JsonObject.EMPTY.with("filename", filename));
  }

  /** What makes two media parts the same. */
  private static String identity(JsonValue part, String filename) {
    JsonValue source = member(part, "source");
    return Stream.of(
            text(part, "type"),
            text(source, "type"),
            text(source, "value"),
            text(source, "mimeType"),
            filename)
        .map(field -> field.length() + ":" + field)
        .collect(Collectors.joining());
  }

  private static String filename(JsonValue part) {
    return text(member(part, "metadata"), "filename");
  }

  private static @Nullable JsonValue member(@Nullable JsonValue json, String name) {
    return json instanceof JsonObject object ? object.get(name) : null;
  }

  private static String text(@Nullable JsonValue json, String name) {
    return member(json, name) instanceof JsonString text ? text.value() : "";
  }
}
