package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.internal.repair.Terminals.Merged;
import dev.aguiwire.event.EventType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run end once, and last. Only the next event shows whether an end was the real one, so a
 * terminal event is held until the next run starts or the stream ends.
 */
final class RunEndings implements Stage {
  private final Plan plan;
  private final Stage next;
  private final boolean holds;

  /** Unknown events behind a held end, which are legal there and keep their place. */
  private final List<Entry> bystanders = new ArrayList<>();

  /** False outside a run, and in one whose faults are not this stage's to mend. */
  private boolean mending;

  private boolean running;
  private @Nullable Entry finish;
  private @Nullable Entry error;
  private boolean finishOvertaken;
  private boolean errorOvertaken;

  /** Whether more than the ends of items came after the held RUN_FINISHED. */
  private boolean workWentOn;

  RunEndings(Plan plan, Stage next) {
    this.plan = plan;
    this.next = next;
    this.holds =
        plan.has(Mend.DROP_DOUBLED_END)
            || plan.has(Mend.DROP_PREMATURE_FINISH)
            || plan.has(Mend.DELAY_RUN_ERROR);
  }

  @Override
  public void accept(Entry entry) {
    boolean terminal = entry.is(EventType.RUN_FINISHED) || entry.is(EventType.RUN_ERROR);
    if (entry.is(EventType.RUN_STARTED)) {
      release();
      mending = holds && !running;
      running = true;
      next.accept(entry);
    } else if (!mending || (!terminal && finish == null && error == null)) {
      next.accept(entry);
    } else if (!entry.isKnown()) {
      plan.requireRoom(bystanders);
      bystanders.add(entry);
    } else if (!(terminal ? hold(entry) : overtake(entry))) {
      release();
      mending = false;
      next.accept(entry);
    }
    running &= !terminal;
  }

  @Override
  public void end() {
    release();
    next.end();
  }

  /** Returns false if the chosen repairs cannot make one end of this one and those held. */
  private boolean hold(Entry terminal) {
    boolean failure = terminal.is(EventType.RUN_ERROR);
    if (error != null) {
      Mend mend = either(Mend.DROP_DOUBLED_END, Mend.DELAY_RUN_ERROR);
      if (mend == null) {
        return false;
      }
      error = merge(mend, error, terminal, false, "after RUN_ERROR");
    } else if (finish != null && workWentOn) {
      Entry last =
          merge(Mend.DROP_PREMATURE_FINISH, terminal, finish, true, "before the run's end");
      forgetFinish();
      return hold(last);
    } else if (failure) {
      error = terminal;
    } else if (finish != null) {
      Mend mend = either(Mend.DROP_DOUBLED_END, Mend.DROP_PREMATURE_FINISH);
      if (mend == null) {
        return false;
      }
      finish = merge(mend, finish, terminal, false, "after RUN_FINISHED");
    } else {
      finish = terminal;
    }
    return true;
  }

  /** Lets an event pass the held ends, if the chosen repairs allow that. */
  private boolean overtake(Entry entry) {
    if ((finish != null && !plan.has(Mend.DROP_PREMATURE_FINISH))
        || (error != null && !plan.has(Mend.DELAY_RUN_ERROR))) {
      return false;
    }
    errorOvertaken = error != null;
    if (finish != null) {
      Item item = Item.of(entry);
      boolean closes = item != null && item.isClosedBy(entry);
      finishOvertaken = true;
      workWentOn |= !closes;
    }
    releaseBystanders();
    next.accept(entry);
    return true;
  }

  private Entry merge(Mend mend, Entry kept, Entry dropped, boolean addsUsage, String place) {
    Merged merged = Terminals.merge(kept, dropped, addsUsage);
    String carried =
        merged.kept().json().equals(kept.json()) ? "" : "; what it held moved to " + kept.type();
    drop(mend, dropped, merged.whole(), "that came " + place + carried);
    return merged.kept();
  }

  private void drop(Mend mend, Entry terminal, boolean saysNothingMore, String why) {
    String verb = saysNothingMore ? "dropped the " : "wrapped in RAW the ";
    plan.log().changed(mend, terminal, verb + terminal.type() + " " + why);
    if (!saysNothingMore) {
      next.accept(terminal.asRaw());
    }
  }

  private void release() {
    // Work after RUN_FINISHED with no end of its own may be a run that was cut off.
    if (finish != null && workWentOn) {
      String why = "after which the run went on and did not finish";
      drop(Mend.DROP_PREMATURE_FINISH, finish, Terminals.payload(finish).isEmpty(), why);
    } else if (finish != null) {
      pass(finish, finishOvertaken, Mend.DROP_PREMATURE_FINISH);
    }
    if (error != null) {
      passBystandersBefore(error);
      pass(error, errorOvertaken, Mend.DELAY_RUN_ERROR);
    }
    releaseBystanders();
    forgetFinish();
    error = null;
    errorOvertaken = false;
  }

  private void pass(Entry terminal, boolean overtaken, Mend mend) {
    if (overtaken) {
      String description = "moved " + terminal.type() + " after the events that followed it";
      plan.log().changed(mend, terminal, description);
    }
    next.accept(terminal);
  }

  private void passBystandersBefore(Entry held) {
    List<Entry> earlier =
        bystanders.subList(
            0, (int) bystanders.stream().filter(e -> e.index() < held.index()).count());
    earlier.forEach(next::accept);
    earlier.clear();
  }

  private void releaseBystanders() {
    bystanders.forEach(next::accept);
    bystanders.clear();
  }

  private void forgetFinish() {
    finish = null;
    finishOvertaken = false;
    workWentOn = false;
  }

  private @Nullable Mend either(Mend first, Mend second) {
    if (plan.has(first)) {
      return first;
    }
    return plan.has(second) ? second : null;
  }
}
