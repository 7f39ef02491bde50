package dev.aguiwire.conformance.internal.report;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The findings of one check: weighed, placed, folded, and kept up to the limit. */
public final class FindingLog {
  private static final int FOLDS_PER_POINTER = 3;
  private static final int FOLDS_PER_RULE = 10;

  private static final int LONGEST_POINTER = 4000;

  private final Policy policy;
  private final int limit;
  private final List<Ordered<Finding>> kept = new ArrayList<>();
  private final List<Ordered<Fold>> folds = new ArrayList<>();
  private final Map<String, List<Fold>> foldsByRule = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final FingerprintCounts fingerprints;
  private Consumer<Fold> listener = fold -> {};
  private long latestEvent = -1;

  private record Ordered<T>(long position, T value) implements Comparable<Ordered<T>> {
    @Override
    public int compareTo(Ordered<T> other) {
      return Long.compare(position, other.position);
    }
  }

  public FindingLog(Policy policy, int limit) {
    this.policy = policy;
    this.limit = limit;
    this.fingerprints = new FingerprintCounts(policy.baseline(), limit);
  }

  /** Tells the listener of each finding as it is added, unless it is like an earlier one. */
  public void onNewFold(Consumer<Fold> listener) {
    this.listener = listener;
  }

  /** Notes how far the stream has come, which orders the findings that name no event. */
  public void reach(long event) {
    latestEvent = event;
  }

  /** Says how the source was read, such as what was unwrapped. A note is no finding. */
  public void note(String note) {
    notes.add(note);
  }

  public void add(Finding found, Place place) {
    Finding weighed = policy.weigh(found);
    if (weighed == null) {
      return;
    }
    Finding finding = place.stamp(withShortPointer(weighed));
    if (fingerprints.isListed(finding)) {
      return;
    }
    long position = requireNonNullElse(finding.event(), latestEvent);
    List<Fold> ofRule =
        foldsByRule.computeIfAbsent(
            finding.rule().id()
                + finding.severity()
                + finding.failsConsumer()
                + finding.failsOfficialClient(),
            key -> new ArrayList<>());
    // A flood of one finding must not push the only report of another out of the list.
    boolean keep = kept.size() < limit || ofRule.isEmpty();
    if (keep) {
      kept.add(new Ordered<>(position, finding));
    }
    Fold like = foldFor(finding, ofRule);
    if (like != null) {
      like.add(finding);
      return;
    }
    Supplier<String> text = place.text();
    Fold fold = new Fold(finding, text == null ? null : Excerpt.of(text.get(), finding.pointer()));
    ofRule.add(fold);
    folds.add(new Ordered<>(position, fold));
    listener.accept(fold);
  }

  /** Changes the findings of a rule, for what only a later event shows about them. */
  public void amend(Rule rule, UnaryOperator<Finding> change) {
    UnaryOperator<Finding> ofRule = each -> each.rule().equals(rule) ? change.apply(each) : each;
    kept.replaceAll(each -> new Ordered<>(each.position(), ofRule.apply(each.value())));
    folds.forEach(fold -> fold.value().amend(ofRule));
  }

  public Result result(String source, long events, boolean isRequest, @Nullable String failure) {
    List<String> allNotes = new ArrayList<>(notes);
    allNotes.addAll(fingerprints.notes(failure == null));
    return new Result(
        source,
        events,
        isRequest,
        inOrder(kept),
        inOrder(folds),
        List.copyOf(allNotes),
        fingerprints.counts(),
        policy.failing(),
        failure);
  }

  /** Keys can be megabytes long, so such a pointer gives way to that of an enclosing value. */
  private static Finding withShortPointer(Finding finding) {
    String pointer = finding.pointer();
    return pointer == null || pointer.length() <= LONGEST_POINTER
        ? finding
        : finding.withPointer(
            pointer.substring(0, Math.max(0, pointer.lastIndexOf('/', LONGEST_POINTER))));
  }

  /** The fold that takes this finding, or null if it is different enough to be shown. */
  private static @Nullable Fold foldFor(Finding finding, List<Fold> ofRule) {
    Fold lastAtPointer = null;
    int atPointer = 0;
    for (Fold fold : ofRule) {
      if (sameButForIndexes(fold.first().pointer(), finding.pointer())) {
        if (fold.first().message().equals(finding.message())) {
          return fold;
        }
        lastAtPointer = fold;
        atPointer++;
      }
    }
    if (atPointer >= FOLDS_PER_POINTER) {
      return lastAtPointer;
    }
    return ofRule.size() >= FOLDS_PER_RULE ? ofRule.get(ofRule.size() - 1) : null;
  }

  private static boolean sameButForIndexes(@Nullable String a, @Nullable String b) {
    if (a == null || b == null || a.equals(b)) {
      return Objects.equals(a, b);
    }
    int i = skipDigits(a, 0);
    int j = skipDigits(b, 0);
    while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
      i = skipDigits(a, i + 1);
      j = skipDigits(b, j + 1);
    }
    return i == a.length() && j == b.length();
  }

  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static <T> List<T> inOrder(List<Ordered<T>> items) {
    Collections.sort(items);
    return items.stream().map(Ordered::value).toList();
  }
}
