package dev.aguiwire.cli;

import dev.aguiwire.stream.Rule;
import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a rule's id from the command line, and lists the ids for shell completion. */
final class RuleIds implements ITypeConverter<Rule>, Iterable<String> {
  @Override
  public Rule convert(String id) {
    try {
      return Rule.of(id);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  @Override
  public Iterator<String> iterator() {
    return Rule.all().stream().map(Rule::id).iterator();
  }
}
