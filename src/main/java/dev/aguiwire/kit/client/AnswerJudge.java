package dev.aguiwire.kit.client;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Observations;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import java.util.ArrayList;
import java.util.List;

/** Compares what a client ended a turn with against what its script has written down. */
record AnswerJudge(ClientScript script, JsonObject input, Observations seen, Reproduction saved) {

  /** Makes every check that the answer allows, and then skips if one that matters was left out. */
  void judge(Turn turn, HarnessAnswer answer) {
    if (turn.needs.contains("ok") && !answer.ok()) {
      throw new Skip("the client fails the run here, as it may");
    }
    if (!ending(turn, answer)) {
      // The messages and state of a client that gave up would only repeat that finding.
      return;
    }
    messages(turn, answer);
    if (turn.state != null && answer.state() != null) {
      compare("state", turn.state, answer.state());
    }
    if (answer.warned() != null) {
      warnings(turn.warns, answer.warned());
    }
    require(turn.messages == null || answer.messages() != null, "messages");
    require(turn.state == null || answer.state() != null, "state");
    require(!turn.needs.contains("outcome") || answer.outcome() != null, "outcome");
    require(turn.warns != Turn.Warns.MUST || answer.warned() != null, "warnings");
  }

  static void require(boolean present, String key) {
    if (!present) {
      throw new Skip("the harness does not report \"" + key + "\"");
    }
  }

  private boolean ending(Turn turn, HarnessAnswer answer) {
    // A client may leave a truncated run unresolved, and raise no failure.
    boolean ok = answer.ok() && !RunOutcome.TRUNCATED.id().equals(answer.outcome());
    if (turn.ok != null && turn.ok != ok) {
      String message = ok ? "the client reports no failure" : "the client reports a failure";
      String got = "ok: " + ok + (answer.outcome() == null ? "" : ", " + answer.outcome());
      seen.add(wrong(message), "ok: " + turn.ok, got, saved);
      return false;
    }
    String outcome = answer.outcome();
    if (outcome != null && !turn.outcomes.isEmpty() && !turn.outcomes.contains(outcome)) {
      String expected = String.join(" or ", turn.outcomes);
      seen.add(wrong("the client reports the wrong outcome"), expected, outcome, saved);
    }
    return true;
  }

  private void messages(Turn turn, HarnessAnswer answer) {
    if (turn.messages == null || answer.messages() == null) {
      return;
    }
    List<JsonValue> wanted = new ArrayList<>();
    if (turn.afterInput && input.get("messages") instanceof JsonArray given) {
      wanted.addAll(MessagePattern.of(given.elements(), "id").elements());
    }
    wanted.addAll(turn.messages.elements());
    JsonArray pattern = JsonArray.of(wanted);
    compare("messages", pattern, MessagePattern.project(answer.messages(), pattern));
  }

  private void compare(String what, JsonValue wanted, JsonValue got) {
    if (!wanted.equals(got)) {
      Finding finding = wrong("the client ends with the wrong " + what);
      seen.add(finding, wanted.toString(), got.toString(), saved);
    }
  }

  private void warnings(Turn.Warns warns, boolean warned) {
    if (warns == Turn.Warns.NEVER && warned) {
      // A count does not say what a warning was about, so this is only a suspicion.
      Finding finding =
          script.finding("the client warns of a valid stream").withSeverity(Severity.WARNING);
      seen.add(finding, "no warning", "a warning", saved);
    } else if ((warns == Turn.Warns.MUST || warns == Turn.Warns.SHOULD) && !warned) {
      Finding finding =
          script
              .finding("the client gives no warning")
              .withSeverity(warns == Turn.Warns.MUST ? Severity.ERROR : Severity.WARNING)
              .withMend("Warn, and say what was left out or not understood.");
      seen.add(finding, "a warning", "none", saved);
    }
  }

  private Finding wrong(String message) {
    return script.finding(message + " (" + script.description() + ")");
  }
}
