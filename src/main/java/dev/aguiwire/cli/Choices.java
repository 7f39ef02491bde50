package dev.aguiwire.cli;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Reads one of a set of values from the command line, and lists their ids for shell completion. The
 * function that finds a value refuses any other id with an {@link IllegalArgumentException}.
 */
abstract class Choices<T> implements ITypeConverter<T>, Iterable<String> {
  private final Function<String, T> byId;
  private final Supplier<List<T>> all;
  private final Function<T, String> idOf;

  Choices(Function<String, T> byId, Supplier<List<T>> all, Function<T, String> idOf) {
    this.byId = byId;
    this.all = all;
    this.idOf = idOf;
  }

  @Override
  public T convert(String id) {
    try {
      return byId.apply(id);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  @Override
  public Iterator<String> iterator() {
    return all.get().stream().map(idOf).iterator();
  }
}
