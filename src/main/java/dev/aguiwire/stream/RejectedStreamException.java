package dev.aguiwire.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import org.jspecify.annotations.Nullable;

/**
 * A breach at which a consumer has to stop, met by one of the {@link Stages} used alone. A {@link
 * Pipeline} does not throw it, but ends the run as {@link RunOutcome#REJECTED}.
 */
public final class RejectedStreamException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Finding finding;

  RejectedStreamException(Finding finding) {
    super(finding.toString());
    this.finding = finding;
  }

  /** The rule that was broken, where, and how to fix it. */
  public Finding finding() {
    return requireNonNull(finding, "the finding does not survive Java serialization");
  }
}
