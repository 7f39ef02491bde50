package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A finding as the text report shows it, with a count of the later ones that are like it. */
public final class Fold {
  private static final int PLACES_LISTED = 5;

  private Finding first;
  private final @Nullable Excerpt excerpt;
  private final List<Finding> repeats = new ArrayList<>();
  private long count = 1;

  Fold(Finding first, @Nullable Excerpt excerpt) {
    this.first = first;
    this.excerpt = excerpt;
  }

  void add(Finding repeat) {
    count++;
    if (repeats.size() < PLACES_LISTED) {
      repeats.add(repeat);
    }
  }

  void amend(UnaryOperator<Finding> change) {
    first = change.apply(first);
  }

  Finding first() {
    return first;
  }

  @Nullable Excerpt excerpt() {
    return excerpt;
  }

  /** The first few of the later findings. */
  List<Finding> repeats() {
    return repeats;
  }

  long count() {
    return count;
  }
}
