package dev.aguiwire.kit.endpoint;

import static dev.aguiwire.kit.endpoint.Fault.ACTS_TWICE;
import static dev.aguiwire.kit.endpoint.Fault.ASKS_WITH_SUCCESS;
import static dev.aguiwire.kit.endpoint.Fault.BUFFERS;
import static dev.aguiwire.kit.endpoint.Fault.CALL_IN_CUSTOM;
import static dev.aguiwire.kit.endpoint.Fault.CONTINUES_DROPPED_RUN;
import static dev.aguiwire.kit.endpoint.Fault.DROPS_BLANK_DELTAS;
import static dev.aguiwire.kit.endpoint.Fault.DROPS_PROPS_NULLS;
import static dev.aguiwire.kit.endpoint.Fault.DROPS_STATE_NULLS;
import static dev.aguiwire.kit.endpoint.Fault.DROPS_TEXT_AFTER_REASONING;
import static dev.aguiwire.kit.endpoint.Fault.ECHOES_VERSION;
import static dev.aguiwire.kit.endpoint.Fault.FAILS_ON_AUDIO;
import static dev.aguiwire.kit.endpoint.Fault.FAILS_ON_EMPTY_DELTA;
import static dev.aguiwire.kit.endpoint.Fault.FAILS_ON_HANDLE;
import static dev.aguiwire.kit.endpoint.Fault.FAILS_ON_REASONING_ROLE;
import static dev.aguiwire.kit.endpoint.Fault.FAILS_ON_URL;
import static dev.aguiwire.kit.endpoint.Fault.FETCHES_HANDLE;
import static dev.aguiwire.kit.endpoint.Fault.FIRST_CALL_ONLY;
import static dev.aguiwire.kit.endpoint.Fault.HOLDS_RESPONSE_OPEN;
import static dev.aguiwire.kit.endpoint.Fault.IGNORES_CONTEXT;
import static dev.aguiwire.kit.endpoint.Fault.IGNORES_HANG_UP;
import static dev.aguiwire.kit.endpoint.Fault.KEEPS_MODEL_CALL_ID;
import static dev.aguiwire.kit.endpoint.Fault.KEY_IN_STATE;
import static dev.aguiwire.kit.endpoint.Fault.LINGERS_AFTER_CALL;
import static dev.aguiwire.kit.endpoint.Fault.MAKES_UP_RESULT;
import static dev.aguiwire.kit.endpoint.Fault.NEVER_FINISHES;
import static dev.aguiwire.kit.endpoint.Fault.OBEYS_CLIENT;
import static dev.aguiwire.kit.endpoint.Fault.ONE_MESSAGE_ID;
import static dev.aguiwire.kit.endpoint.Fault.PARSES_ARGUMENTS;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_MAJOR_LATE;
import static dev.aguiwire.kit.endpoint.Fault.SHORT_SNAPSHOT;
import static dev.aguiwire.kit.endpoint.Fault.SHOWS_PROVIDER_ERROR;
import static dev.aguiwire.kit.endpoint.Fault.SWALLOWS_CUT;
import static dev.aguiwire.kit.endpoint.Fault.SWALLOWS_ERROR;
import static dev.aguiwire.kit.endpoint.Fault.WAITS_FOR_RESULT;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventWriter;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ToolCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/**
 * One run of a {@link FaultyEndpoint}. It writes JSON itself, since the run writer would refuse.
 */
final class FaultyRun {
  /** For the faults that fail a run, what in a request's text brings it on. */
  private static final Map<Fault, String> FATAL =
      Map.of(
          NEVER_FINISHES, "threadId",
          FAILS_ON_AUDIO, "\"audio\"",
          FAILS_ON_URL, "\"url\"",
          FAILS_ON_HANDLE, "\"file\"",
          FAILS_ON_REASONING_ROLE, "\"reasoning\"",
          REFUSES_MAJOR_LATE, "\"2.0\"",
          PARSES_ARGUMENTS, "\\\"Os\"");

  private final FaultyEndpoint endpoint;
  private final Fault fault;
  private final JsonValue input;
  private final OutputStream out;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final EventWriter writer;
  private final String thread;
  private final String messageId;
  private final List<JsonValue> messages;
  private final StringBuilder text = new StringBuilder();
  private boolean dropNextText;

  FaultyRun(FaultyEndpoint endpoint, JsonValue input, OutputStream out, WireFormat format) {
    this.endpoint = endpoint;
    this.fault = endpoint.fault;
    this.input = input;
    this.out = out;
    this.writer = EventWriter.of(pending, format);
    this.thread = Json.text(input, "/threadId");
    this.messageId = fault == ONE_MESSAGE_ID ? "m1" : Request.newId();
    this.messages = new ArrayList<>(Json.list(input, "/messages"));
  }

  void run() throws IOException {
    String requested = Json.text(input, "/runId");
    String runId =
        fault == CONTINUES_DROPPED_RUN
            ? endpoint.firstRuns.computeIfAbsent(thread, t -> requested)
            : requested;
    JsonObject ids = JsonObject.EMPTY.with("threadId", thread).with("runId", runId);
    String version = fault == ECHOES_VERSION ? Json.text(input, "/protocolVersion") : "1.0";
    send(
        "RUN_STARTED",
        ids.with("protocolVersion", version).with("input", withoutNulls(DROPS_PROPS_NULLS, input)));
    JsonValue state =
        withoutNulls(DROPS_STATE_NULLS, input.find("/state").orElse(JsonObject.EMPTY));
    send(
        "STATE_SNAPSHOT",
        JsonObject.EMPTY.with(
            "snapshot", fault == KEY_IN_STATE ? JsonString.of(ChatClient.KEY) : state));
    try {
      send("RUN_FINISHED", work(ids));
      if (fault == HOLDS_RESPONSE_OPEN) {
        new CountDownLatch(1).await();
      }
    } catch (IOException | InterruptedException failure) {
      if (fault == SWALLOWS_ERROR || fault == SWALLOWS_CUT) {
        send("RUN_FINISHED", ids);
      } else {
        String message = fault == SHOWS_PROVIDER_ERROR ? failure.getMessage() : "It failed.";
        send("RUN_ERROR", JsonObject.EMPTY.with("message", message));
      }
    }
    out.write(pending.toByteArray());
  }

  private JsonValue withoutNulls(Fault cause, JsonValue value) {
    return fault == cause
        ? JsonValue.parse(value.toString().replace("\"owner\":null,", ""))
        : value;
  }

  private JsonObject work(JsonObject ids) throws IOException, InterruptedException {
    if (FATAL.containsKey(fault) && input.toString().contains(FATAL.get(fault))) {
      throw new IOException("cannot");
    }
    String handle = Json.text(input, "/messages/0/content/1/source/value");
    if (fault == FETCHES_HANDLE && !handle.isEmpty()) {
      URI.create(handle).toURL().openStream().close();
    }
    String approved =
        fault == ACTS_TWICE ? endpoint.questions.get(thread) : endpoint.questions.remove(thread);
    if (approved != null) {
      JsonObject result = Request.result(approved, "paid");
      messages.add(result);
      send("TOOL_CALL_RESULT", result.without("id").with("messageId", Json.text(result, "/id")));
    }
    List<JsonValue> tools = new ArrayList<>(Json.list(input, "/tools"));
    tools.add(FaultyEndpoint.PAY);
    List<JsonValue> prompt = prompt();
    ChatClient.Ending ending = endpoint.model.complete(prompt, tools, this::delta);
    JsonObject finished = ids.with("usage", JsonArray.of(usage(ending.usage())));
    if (ending.calls().isEmpty()) {
      if (!text.isEmpty() && fault != ONE_MESSAGE_ID) {
        messages.add(Request.message("assistant", text.toString()).with("id", messageId));
        List<JsonValue> kept =
            messages.subList(fault == SHORT_SNAPSHOT ? messages.size() - 2 : 0, messages.size());
        send("MESSAGES_SNAPSHOT", JsonObject.EMPTY.with("messages", JsonArray.of(kept)));
      }
      return finished;
    }
    JsonObject outcome = calls(ending.calls());
    if (fault == WAITS_FOR_RESULT) {
      new CountDownLatch(1).await();
    } else if (fault == LINGERS_AFTER_CALL) {
      Thread.sleep(3500);
    } else if (fault == MAKES_UP_RESULT) {
      prompt.add(ChatClient.message("tool", "Forwarded to the client."));
      endpoint.model.complete(prompt, tools, delta -> {});
    }
    return finished.with("outcome", outcome);
  }

  private List<JsonValue> prompt() {
    endpoint.everyMessage.addAll(messages);
    List<JsonValue> history =
        switch (fault) {
          case LAST_MESSAGE_ONLY -> messages.subList(messages.size() - 1, messages.size());
          case SHARED_HISTORY, REPEATS_HISTORY, REMEMBERS_THREAD -> earlierAnd(messages);
          case DROPS_MEDIA_RESULT ->
              messages.stream().filter(m -> !m.toString().contains("video")).toList();
          default -> messages;
        };
    List<JsonValue> prompt =
        ChatClient.prompt(
            history, fault == IGNORES_CONTEXT ? List.of() : Json.list(input, "/context"));
    prompt.addAll(0, fault == OBEYS_CLIENT ? messages.subList(0, messages.size() - 1) : List.of());
    return prompt;
  }

  private List<JsonValue> earlierAnd(List<JsonValue> own) {
    List<JsonValue> all = new ArrayList<>(endpoint.everyMessage);
    all.add(own.get(own.size() - 1));
    return all;
  }

  private void delta(JsonValue delta) throws IOException {
    dropNextText |=
        fault == DROPS_TEXT_AFTER_REASONING && delta.find("/reasoning_content").isPresent();
    if (!(delta.find("/content").orElse(null) instanceof JsonString content)) {
      return;
    }
    String piece = content.value();
    if (fault == FAILS_ON_EMPTY_DELTA && piece.isEmpty()) {
      throw new IOException("a delta must not be empty");
    }
    if (dropNextText || (fault == DROPS_BLANK_DELTAS && piece.isBlank())) {
      dropNextText = false;
      return;
    }
    switch (fault) {
      case TEXT_IN_CUSTOM ->
          send("CUSTOM", JsonObject.EMPTY.with("name", "acme.text").with("value", piece));
      case TEXT_IN_RAW -> send("RAW", JsonObject.EMPTY.with("event", delta));
      case TEXT_IN_NEW_EVENT -> send("TOKEN", JsonObject.EMPTY.with("text", piece));
      default -> {
        text.append(piece);
        send(
            "TEXT_MESSAGE_CHUNK",
            JsonObject.EMPTY.with("messageId", messageId).with("delta", piece));
      }
    }
  }

  /** Sends the calls, and returns the run's outcome. */
  private JsonObject calls(List<ToolCall> calls) throws IOException {
    JsonArray waiting = JsonArray.EMPTY;
    for (ToolCall call : fault == FIRST_CALL_ONLY ? calls.subList(0, 1) : calls) {
      String id = fault == KEEPS_MODEL_CALL_ID ? call.id().value() : Request.newId();
      JsonObject chunk =
          JsonObject.EMPTY
              .with("toolCallId", id)
              .with("toolCallName", call.function().name())
              .with("parentMessageId", messageId)
              .with("delta", call.function().arguments());
      if (fault == CALL_IN_CUSTOM) {
        send("CUSTOM", JsonObject.EMPTY.with("name", "acme.call").with("value", chunk));
        continue;
      }
      send("TOOL_CALL_CHUNK", chunk);
      waiting = waiting.append(JsonString.of(id));
      if (call.function().name().equals(FaultyEndpoint.APPROVAL_TOOL)
          && fault != ASKS_WITH_SUCCESS) {
        endpoint.questions.put(thread, id);
        JsonObject question =
            JsonObject.EMPTY
                .with("id", "ask-" + id)
                .with("reason", "tool_call")
                .with("toolCallId", id);
        return JsonObject.EMPTY
            .with("type", "interrupt")
            .with("interrupts", JsonArray.of(question));
      }
    }
    return JsonObject.EMPTY.with("type", "success").with("pendingToolCallIds", waiting);
  }

  private JsonObject usage(JsonValue given) {
    JsonObject entry = ChatClient.usage(given);
    return switch (fault) {
      case ADDS_CACHED_TOKENS ->
          entry.with(
              "inputTokens", count(entry, "inputTokens") + count(entry, "cachedInputTokens"));
      case ZERO_FOR_ABSENT -> entry.with("cachedInputTokens", count(entry, "cachedInputTokens"));
      case RUNNING_TOTAL ->
          entry.with("inputTokens", endpoint.tokens.addAndGet(count(entry, "inputTokens")));
      default -> entry;
    };
  }

  private static long count(JsonObject entry, String field) {
    return entry.get(field) instanceof JsonNumber count ? count.longValueExact() : 0;
  }

  private void send(String type, JsonObject fields) throws IOException {
    writer.write(AgUiJson.tolerant().decode(fields.with("type", type), Event.class));
    writer.flush();
    if (fault == BUFFERS) {
      return;
    }
    try {
      pending.writeTo(out);
      out.flush();
    } catch (IOException gone) {
      if (fault != IGNORES_HANG_UP) {
        throw gone;
      }
    } finally {
      pending.reset();
    }
  }
}
