package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Pipeline;
import org.jspecify.annotations.Nullable;

/**
 * What became of a recording's request: it is usable, or malformed, or there is none.
 *
 * @param fault what is wrong with a malformed one, and where
 */
public record Admission(@Nullable RunAgentInput input, @Nullable AgUiException fault) {

  /** Admits a request as a server would. Its lesser faults go unsaid. */
  public static Admission of(@Nullable SavedRequest saved, Pipeline pipeline, Limits limits) {
    if (saved == null) {
      return new Admission(null, null);
    }
    try {
      return new Admission(pipeline.admit(saved.parse(limits), warning -> {}), null);
    } catch (SyntaxException e) {
      return refused(saved, e.detail(), e);
    } catch (InvalidInputException e) {
      Finding first = e.findings().get(0);
      String pointer = first.pointer() == null ? "" : " at " + Text.quote(first.pointer());
      return refused(saved, first.message() + pointer, e);
    }
  }

  private static Admission refused(SavedRequest saved, String reason, AgUiException cause) {
    return new Admission(
        null,
        new AgUiException("the request in " + Text.safe(saved.source()) + ": " + reason, cause));
  }
}
