package dev.aguiwire.stream;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.AgUiException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run input that must not be sent or served: it is malformed, or leaves unanswered something that
 * the last run asked. Each of its {@linkplain #findings() findings} says where, and how to fix it.
 */
public final class InvalidInputException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable List<Finding> findings;

  InvalidInputException(List<Finding> findings) {
    super(
        findings.get(0) + (findings.size() > 1 ? " (and " + (findings.size() - 1) + " more)" : ""));
    this.findings = List.copyOf(findings);
  }

  /** What is wrong, with pointers into the input. Empty only after Java serialization. */
  public List<Finding> findings() {
    return requireNonNullElse(findings, List.of());
  }
}
