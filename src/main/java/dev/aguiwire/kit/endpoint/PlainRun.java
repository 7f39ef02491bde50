package dev.aguiwire.kit.endpoint;

import dev.aguiwire.http.internal.live.AnswerCheck;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The run that every scenario is compared with. A failure is laid to what a scenario changed only
 * because the same request without that change is known to work.
 */
final class PlainRun {
  /** It is tried with every optional field, and failing that with none. */
  static final int RUNS = 2;

  private @Nullable Answer answer;
  private @Nullable String obstacle;
  private boolean bare;

  /** Returns whether the endpoint works only without the optional fields. */
  boolean isBare() {
    return bare;
  }

  /**
   * Returns the plain run, and makes it if this is the first scenario. If it does not finish, that
   * scenario fails and the rest are skipped.
   *
   * @throws IOException if the URL or the credentials are wrong, so that there is nothing to judge
   */
  Answer require(Trial trial) throws IOException {
    if (obstacle != null) {
      throw new Skip(obstacle);
    }
    if (answer == null) {
      answer = make(trial);
    }
    return answer;
  }

  /** Notes that the endpoint has gone, and returns the reason to skip what is left. */
  Skip lost() {
    obstacle = "the endpoint stopped taking connections";
    return new Skip(obstacle);
  }

  private Answer make(Trial trial) throws IOException {
    Answer full = trial.endpoint().send(trial.request(), true);
    int status = full.status();
    if (status / 100 == 3 || List.of(401, 403, 404, 405, 407, 429).contains(status)) {
      throw new IOException(full.ending() + ". " + AnswerCheck.fixFor(status));
    }
    if (full.finished()) {
      return full;
    }
    if (!full.timedOut()) {
      Answer second = trial.endpoint().send(Trial.requiredOnly(trial.request()), true);
      if (second.finished()) {
        bare = true;
        return second;
      }
    }
    trial.note(full);
    Rule rule = Rule.of(status == 406 ? "http-requires-sse" : "base-support-required");
    trial.requireFinished(full, rule, "a plain request");
    obstacle = "the endpoint finishes no run" + trial.modelHint();
    throw new Skip(obstacle);
  }
}
