package dev.aguiwire.codec.internal.protobuf;

import static dev.aguiwire.codec.internal.protobuf.WireField.list;
import static dev.aguiwire.codec.internal.protobuf.WireField.message;
import static dev.aguiwire.codec.internal.protobuf.WireField.optional;
import static dev.aguiwire.codec.internal.protobuf.WireField.optionalList;
import static dev.aguiwire.codec.internal.protobuf.WireField.plain;

import dev.aguiwire.codec.internal.protobuf.WireField.Kind;
import dev.aguiwire.codec.internal.protobuf.WireField.Presence;

/** The field numbers of the messages that lie within events, as protocol 1.1 freezes them. */
final class NestedMessages {
  static final WireMessage BASE =
      WireMessage.of(
          WireField.of(1, "type", Kind.INTEGER, Presence.PLAIN),
          optional(2, "timestamp", Kind.INTEGER),
          optional(3, "rawEvent", Kind.VALUE),
          optional(4, "metadata", Kind.STRUCT));

  static final WireMessage OPERATION =
      WireMessage.of(
          JsonMapping.OPERATION,
          WireField.of(1, "op", Kind.INTEGER, Presence.PLAIN),
          plain(2, "path"),
          optional(3, "from"),
          optional(4, "value", Kind.VALUE));

  static final WireMessage FUNCTION_CALL = WireMessage.of(plain(1, "name"), plain(2, "arguments"));

  static final WireMessage TOOL_CALL =
      WireMessage.of(
          plain(1, "id"),
          plain(2, "type"),
          message(3, "function", FUNCTION_CALL),
          optional(4, "metadata", Kind.STRUCT),
          optional(5, "encryptedValue"),
          optional(6, "encryptedValueType"));

  static final WireMessage DATA_SOURCE = WireMessage.of(plain(1, "value"), plain(2, "mimeType"));

  static final WireMessage URL_SOURCE = WireMessage.of(plain(1, "value"), optional(2, "mimeType"));

  static final WireMessage FILE_SOURCE =
      WireMessage.of(plain(1, "value"), optional(2, "provider"), optional(3, "mimeType"));

  static final WireMessage SOURCE =
      WireMessage.of(
          JsonMapping.UNION,
          message(1, "data", DATA_SOURCE),
          message(2, "url", URL_SOURCE),
          message(3, "file", FILE_SOURCE));

  static final WireMessage TEXT_PART =
      WireMessage.of(plain(1, "text"), optional(2, "id"), optional(3, "metadata", Kind.VALUE));

  static final WireMessage MEDIA_PART =
      WireMessage.of(
          JsonMapping.MEDIA,
          message(1, "source", SOURCE),
          optional(2, "metadata", Kind.VALUE),
          optional(3, "id"));

  static final WireMessage PART =
      WireMessage.of(
          JsonMapping.UNION,
          message(1, "text", TEXT_PART),
          message(2, "image", MEDIA_PART),
          message(3, "audio", MEDIA_PART),
          message(4, "video", MEDIA_PART),
          message(5, "document", MEDIA_PART));

  static final WireMessage MESSAGE =
      WireMessage.of(
          JsonMapping.CONTENT,
          plain(1, "id"),
          plain(2, "role"),
          optional(3, "content"),
          optional(4, "name"),
          optionalList(5, "toolCalls", TOOL_CALL),
          optional(6, "toolCallId"),
          optional(7, "error"),
          optionalList(8, JsonMapping.PARTS, PART),
          optional(9, "metadata", Kind.STRUCT),
          optional(10, "subagentRunId"),
          optional(11, "encryptedValue"),
          optional(12, "activityType"),
          optional(13, JsonMapping.ACTIVITY, Kind.STRUCT),
          optional(14, "encryptedValueType"));

  static final WireMessage TOOL =
      WireMessage.of(
          plain(1, "name"),
          plain(2, "description"),
          optional(3, "parameters", Kind.VALUE),
          optional(4, "metadata", Kind.STRUCT));

  static final WireMessage CONTEXT = WireMessage.of(plain(1, "description"), plain(2, "value"));

  static final WireMessage RESUME_ENTRY =
      WireMessage.of(
          plain(1, "interruptId"),
          plain(2, "status"),
          optional(3, "payload", Kind.VALUE),
          optional(4, "metadata", Kind.STRUCT));

  static final WireMessage INPUT =
      WireMessage.of(
          plain(1, "threadId"),
          plain(2, "runId"),
          optional(3, "parentRunId"),
          optional(4, "state", Kind.VALUE),
          list(5, "messages", MESSAGE),
          list(6, "tools", TOOL),
          list(7, "context", CONTEXT),
          optional(8, "forwardedProps", Kind.VALUE),
          list(9, "resume", RESUME_ENTRY),
          optional(10, "protocolVersion"));

  static final WireMessage INTERRUPT =
      WireMessage.of(
          plain(1, "id"),
          plain(2, "reason"),
          optional(3, "message"),
          optional(4, "toolCallId"),
          optional(5, "responseSchema", Kind.VALUE),
          optional(6, "expiresAt"),
          optional(7, "metadata", Kind.VALUE),
          optional(8, "subagentRunId"));

  static final WireMessage USAGE =
      WireMessage.of(
          optional(1, "provider"),
          optional(2, "model"),
          optional(3, "inputTokens", Kind.INTEGER),
          optional(4, "outputTokens", Kind.INTEGER),
          optional(5, "totalTokens", Kind.INTEGER),
          optional(6, "reasoningTokens", Kind.INTEGER),
          optional(7, "cachedInputTokens", Kind.INTEGER),
          optional(8, "cacheWriteInputTokens", Kind.INTEGER));

  private NestedMessages() {}
}
