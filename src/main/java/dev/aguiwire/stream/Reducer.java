package dev.aguiwire.stream;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.stream.internal.Warnings;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.reduce.Reduction;
import dev.aguiwire.stream.internal.rules.TargetRules;

/**
 * The last stage of a {@link Pipeline}, alone: it folds events into a {@link Transcript}.
 *
 * <p>It is for events that are known to conform, such as a run writer's, and checks nothing. An
 * event that it cannot apply is skipped with a warning. Not thread-safe.
 */
public final class Reducer {
  private final TranscriptListener listener;
  private final Warnings warnings;
  private final Account account;
  private final TargetRules targets;
  private final Reduction reduction;
  private final RunSummaries runs;

  /** A reducer that goes on from {@code start} and logs its warnings. */
  public static Reducer of(Transcript start) {
    return of(start, TranscriptListener.NONE);
  }

  /** A reducer that goes on from {@code start} and tells the listener of each change. */
  public static Reducer of(Transcript start, TranscriptListener listener) {
    return of(start, listener, Limits.defaults());
  }

  /** A reducer whose state may grow as far as {@code limits} allow. */
  public static Reducer of(Transcript start, TranscriptListener listener, Limits limits) {
    return new Reducer(start, listener, limits);
  }

  private Reducer(Transcript start, TranscriptListener listener, Limits limits) {
    this.listener = listener;
    this.warnings = new Warnings(limits, listener);
    this.account = new Account(limits.withMaxOpenItems(Integer.MAX_VALUE), start);
    this.targets = new TargetRules(account, warnings::add);
    this.reduction = new Reduction(start.messages(), listener, warnings::add);
    this.runs = new RunSummaries(account, start, listener);
  }

  /**
   * Applies an event.
   *
   * @throws IllegalArgumentException if it is a chunk; see {@link Stages#expandChunks()}
   * @throws LimitExceededException if the state would grow past a limit
   */
  public void accept(Event event) {
    Lookup lookup = account.lookUp(Stages.requireExpanded(event));
    targets.judge(lookup);
    account.apply(lookup);
    reduction.accept(lookup);
    runs.accept(event);
    listener.onEvent(event);
  }

  /**
   * The transcript so far, at a cost in proportion to its size. A run under way reads as truncated.
   */
  public Transcript transcript() {
    return runs.transcript(reduction.messages(), warnings.kept());
  }
}
