package dev.aguiwire.adapter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Where an adapter puts one reply of its model, as it arrives. Instances come from {@link
 * ModelRun#ask}.
 *
 * <p>Any thread may call it, and no call blocks: the agent's own thread writes the events, so a
 * slow client holds up no thread of the model's client. Calls after the reply's end do nothing.
 *
 * @since 1.1
 */
public final class ModelReply {
  private final ReplyWriter writer;
  private final BlockingQueue<Runnable> pieces = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> abandoned = new CompletableFuture<>();
  private volatile @Nullable TokenUsage usage;
  private volatile @Nullable Set<String> offered;

  // Only the agent's thread touches these.
  private boolean ended;
  private @Nullable Throwable failure;

  ModelReply(ReplyWriter writer) {
    this.writer = writer;
  }

  /** Adds to the text. */
  public void text(String delta) {
    add(() -> writer.text(delta));
  }

  /** Adds to the reasoning. */
  public void reasoning(String delta) {
    add(() -> writer.reasoning(delta));
  }

  /**
   * Adds to the arguments of a call, which begins if none with this index is open.
   *
   * @param id the model's id for the call, if it has one
   */
  public void toolCallDelta(int index, @Nullable String id, String name, String delta) {
    add(() -> writer.callDelta(index, id, name, delta));
  }

  /** Gives a whole call. If one with this index is open, this ends it with what it still lacks. */
  public void toolCall(int index, @Nullable String id, String name, String arguments) {
    add(() -> writer.call(index, id, name, arguments));
  }

  /**
   * Gives what the provider needs back with this reply in later prompts, such as the signature of
   * its reasoning. The client keeps it as an encrypted value, and can read and change it.
   */
  public void signature(String value) {
    add(() -> writer.signature(value));
  }

  /**
   * Gives the tokens of this reply so far, in place of any given before. A share that exceeds its
   * whole is left out.
   */
  public void usage(TokenUsage usage) {
    this.usage = requireNonNull(usage, "usage");
  }

  /**
   * Names the server's tools that the model was offered in the end, where the framework may change
   * them on the way. A call to any other is not run.
   */
  public void serverTools(Set<String> names) {
    offered = Set.copyOf(names);
  }

  Set<String> offeredOr(Set<String> declared) {
    return requireNonNullElse(offered, declared);
  }

  /** Says that the reply is whole. */
  public void complete() {
    add(() -> ended = true);
  }

  /** Says that the model has failed. The run fails with this exception. */
  public void fail(Throwable cause) {
    requireNonNull(cause, "cause");
    add(
        () -> {
          ended = true;
          failure =
              cause instanceof CompletionException
                  ? requireNonNullElse(cause.getCause(), cause)
                  : cause;
        });
  }

  /**
   * Takes the means to close the model's request, for when the run stops before the reply has
   * ended. It runs at once if that has happened.
   */
  public void onAbandon(Runnable close) {
    var unused = abandoned.thenRun(close);
  }

  private void add(Runnable piece) {
    if (!abandoned.isDone()) {
      pieces.add(piece);
    }
  }

  /** Writes the reply as it comes. A cancellation ends the wait, as it interrupts this thread. */
  void await() throws Exception {
    try {
      while (!ended) {
        pieces.take().run();
      }
    } finally {
      if (!ended) {
        abandon();
      }
      TokenUsage used = usage;
      if (used != null) {
        writer.usage(used);
      }
    }
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw failure instanceof Exception exception ? exception : new ExecutionException(failure);
    }
  }

  /** A pending interrupt could cut the closing of the request short. */
  private void abandon() {
    boolean interrupted = Thread.interrupted();
    abandoned.complete(true);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
