package dev.aguiwire.internal;

import java.util.function.Consumer;

/**
 * The fields of an immutable object with many {@code with} methods. They change only in a copy, so
 * a field that is added later cannot be left out of one.
 *
 * @param <T> the subclass
 */
public abstract class Copyable<T extends Copyable<T>> implements Cloneable {
  /** Returns a shallow copy that has had the change. */
  @SuppressWarnings("unchecked") // A clone is of its original's class.
  public final T with(Consumer<T> change) {
    try {
      T copy = (T) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
