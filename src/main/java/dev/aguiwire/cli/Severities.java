package dev.aguiwire.cli;

import dev.aguiwire.stream.Severity;
import java.util.Arrays;
import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a severity from the command line, and lists them for shell completion. */
final class Severities implements ITypeConverter<Severity>, Iterable<String> {
  @Override
  public Severity convert(String id) {
    try {
      return Severity.of(id);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  @Override
  public Iterator<String> iterator() {
    return Arrays.stream(Severity.values()).map(Severity::id).iterator();
  }
}
