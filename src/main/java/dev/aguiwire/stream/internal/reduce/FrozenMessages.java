package dev.aguiwire.stream.internal.reduce;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.message.Message;
import java.util.AbstractList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable list of messages, as a tree that shares its unchanged parts with earlier lists. */
final class FrozenMessages extends AbstractList<Message> {
  private final @Nullable FrozenMessages before;
  private final Message message;
  private final @Nullable FrozenMessages after;
  private final int position;
  private final int size;

  FrozenMessages(@Nullable FrozenMessages before, Message message, @Nullable FrozenMessages after) {
    this.before = before;
    this.message = message;
    this.after = after;
    this.position = before == null ? 0 : before.size;
    this.size = position + 1 + (after == null ? 0 : after.size);
  }

  @Override
  public Message get(int index) {
    FrozenMessages part = this;
    int rest = Objects.checkIndex(index, size);
    while (rest != part.position) {
      boolean isBefore = rest < part.position;
      rest -= isBefore ? 0 : part.position + 1;
      part = requireNonNull(isBefore ? part.before : part.after);
    }
    return part.message;
  }

  @Override
  public int size() {
    return size;
  }
}
