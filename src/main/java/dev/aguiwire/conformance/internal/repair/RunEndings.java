package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.internal.repair.Terminals.Merged;
import dev.aguiwire.event.EventType;
import dev.aguiwire.stream.internal.account.Move;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run end once, and last. Only the next event shows whether an end was the real one, so a
 * terminal event is held until the next run starts or the stream ends.
 */
final class RunEndings implements Stage {
  private final RepairPlan plan;
  private final Stage next;
  private final boolean holds;

  /** Unknown events behind a held end, which are legal there and keep their place. */
  private final List<StagedEvent> bystanders = new ArrayList<>();

  /** False outside a run, and in one whose faults are not this stage's to fix. */
  private boolean repair;

  private boolean running;
  private @Nullable StagedEvent finish;
  private @Nullable StagedEvent error;
  private boolean finishOvertaken;
  private boolean errorOvertaken;

  /** Whether more than the ends of items came after the held RUN_FINISHED. */
  private boolean workWentOn;

  RunEndings(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
    this.holds =
        plan.has(Repair.DROP_DOUBLED_END)
            || plan.has(Repair.DROP_PREMATURE_FINISH)
            || plan.has(Repair.DELAY_RUN_ERROR);
  }

  @Override
  public void accept(StagedEvent entry) {
    boolean terminal = entry.is(EventType.RUN_FINISHED) || entry.is(EventType.RUN_ERROR);
    if (entry.is(EventType.RUN_STARTED)) {
      release();
      repair = holds && !running;
      running = true;
      next.accept(entry);
    } else if (!repair || (!terminal && finish == null && error == null)) {
      next.accept(entry);
    } else if (!entry.isKnown()) {
      plan.requireRoom(bystanders);
      bystanders.add(entry);
    } else if (!(terminal ? hold(entry) : overtake(entry))) {
      release();
      repair = false;
      next.accept(entry);
    }
    running &= !terminal;
  }

  @Override
  public void end() {
    release();
  }

  /** Returns false if the chosen repairs cannot make one end of this one and those held. */
  private boolean hold(StagedEvent terminal) {
    boolean failure = terminal.is(EventType.RUN_ERROR);
    if (error != null) {
      Repair repair = either(Repair.DROP_DOUBLED_END, Repair.DELAY_RUN_ERROR);
      if (repair == null) {
        return false;
      }
      error = merge(repair, error, terminal, false, "after RUN_ERROR");
    } else if (finish != null && workWentOn) {
      StagedEvent last =
          merge(Repair.DROP_PREMATURE_FINISH, terminal, finish, true, "before the run's end");
      forgetFinish();
      return hold(last);
    } else if (failure) {
      error = terminal;
    } else if (finish != null) {
      Repair repair = either(Repair.DROP_DOUBLED_END, Repair.DROP_PREMATURE_FINISH);
      if (repair == null) {
        return false;
      }
      finish = merge(repair, finish, terminal, false, "after RUN_FINISHED");
    } else {
      finish = terminal;
    }
    return true;
  }

  /** Lets an event pass the held ends, if the chosen repairs allow that. */
  private boolean overtake(StagedEvent entry) {
    if ((finish != null && !plan.has(Repair.DROP_PREMATURE_FINISH))
        || (error != null && !plan.has(Repair.DELAY_RUN_ERROR))) {
      return false;
    }
    errorOvertaken = error != null;
    if (finish != null) {
      Move move = Move.ofJson(entry.json());
      boolean closes = move != null && move.action() == Move.Action.CLOSE;
      finishOvertaken = true;
      workWentOn |= !closes;
    }
    releaseBystanders();
    next.accept(entry);
    return true;
  }

  private StagedEvent merge(
      Repair repair, StagedEvent kept, StagedEvent dropped, boolean addsUsage, String place) {
    Merged merged = Terminals.merge(kept, dropped, addsUsage);
    String carried =
        merged.kept().json().equals(kept.json()) ? "" : "; what it held moved to " + kept.type();
    drop(repair, dropped, merged.whole(), "that came " + place + carried);
    return merged.kept();
  }

  private void drop(Repair repair, StagedEvent terminal, boolean saysNothingMore, String why) {
    String verb = saysNothingMore ? "dropped the " : "wrapped in RAW the ";
    plan.listener().changed(repair, terminal, verb + terminal.type() + " " + why);
    if (!saysNothingMore) {
      next.accept(terminal.asRaw());
    }
  }

  private void release() {
    // Work after RUN_FINISHED with no end of its own may be a run that was cut off.
    if (finish != null && workWentOn) {
      String why = "after which the run went on and did not finish";
      drop(Repair.DROP_PREMATURE_FINISH, finish, Terminals.payload(finish).isEmpty(), why);
    } else if (finish != null) {
      pass(finish, finishOvertaken, Repair.DROP_PREMATURE_FINISH);
    }
    if (error != null) {
      passBystandersBefore(error);
      pass(error, errorOvertaken, Repair.DELAY_RUN_ERROR);
    }
    releaseBystanders();
    forgetFinish();
    error = null;
    errorOvertaken = false;
  }

  private void pass(StagedEvent terminal, boolean overtaken, Repair repair) {
    if (overtaken) {
      String description = "moved " + terminal.type() + " after the events that followed it";
      plan.listener().changed(repair, terminal, description);
    }
    next.accept(terminal);
  }

  private void passBystandersBefore(StagedEvent held) {
    List<StagedEvent> earlier =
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

  private @Nullable Repair either(Repair first, Repair second) {
    if (plan.has(first)) {
      return first;
    }
    return plan.has(second) ? second : null;
  }
}
