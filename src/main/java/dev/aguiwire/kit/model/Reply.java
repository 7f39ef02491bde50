package dev.aguiwire.kit.model;

import dev.aguiwire.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** What the model does with a prompt, step by step. Each method adds to this reply. */
public final class Reply {
  sealed interface Step {}

  /** A piece of the message's {@code content} or {@code reasoning_content}. */
  record Delta(String field, String text) implements Step {}

  record Call(String id, String name, String arguments) implements Step {}

  /** Waits until the latch is open, or the time has passed. */
  record Wait(CountDownLatch latch, Duration longest) implements Step {}

  record Signal(CountDownLatch latch) implements Step {}

  final List<Step> steps = new ArrayList<>();
  @Nullable JsonObject usage;
  @Nullable String failure;
  boolean cut;

  /** Returns a reply that is these deltas of text. */
  public static Reply of(String... deltas) {
    return new Reply().text(deltas);
  }

  /** Returns a reply that is status 500 with this message. */
  public static Reply failing(String message) {
    Reply reply = new Reply();
    reply.failure = message;
    return reply;
  }

  public Reply text(String... deltas) {
    List.of(deltas).forEach(delta -> steps.add(new Delta("content", delta)));
    return this;
  }

  public Reply reasoning(String... deltas) {
    List.of(deltas).forEach(delta -> steps.add(new Delta("reasoning_content", delta)));
    return this;
  }

  public Reply call(String id, String name, String arguments) {
    steps.add(new Call(id, name, arguments));
    return this;
  }

  /** Pauses a stream. A reply that is not streamed has no pauses. */
  public Reply pause(int millis) {
    return await(new CountDownLatch(1), Duration.ofMillis(millis));
  }

  /** Pauses a stream until the latch is open, or the time has passed. */
  public Reply await(CountDownLatch latch, Duration longest) {
    steps.add(new Wait(latch, longest));
    return this;
  }

  /** Counts the latch down on getting here. */
  public Reply signal(CountDownLatch latch) {
    steps.add(new Signal(latch));
    return this;
  }

  /** Reports these totals, with no details. */
  public Reply usage(long input, long output) {
    usage = totals(input, output);
    return this;
  }

  /** Reports these totals, and the shares of them that were cached and spent on reasoning. */
  public Reply usage(long input, long cached, long output, long reasoning) {
    usage =
        totals(input, output)
            .with("prompt_tokens_details", JsonObject.EMPTY.with("cached_tokens", cached))
            .with(
                "completion_tokens_details", JsonObject.EMPTY.with("reasoning_tokens", reasoning));
    return this;
  }

  private static JsonObject totals(long input, long output) {
    return JsonObject.EMPTY
        .with("prompt_tokens", input)
        .with("completion_tokens", output)
        .with("total_tokens", input + output);
  }

  /** Drops the connection after the last step, so that the reply never ends. */
  public Reply thenCut() {
    cut = true;
    return this;
  }
}
