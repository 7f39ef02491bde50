package dev.aguiwire.stream.internal.account;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.Role;
import org.jspecify.annotations.Nullable;

/** What the account has on one message id. A new instance says that nothing is known. */
public final class KnownMessage {
  /** What the producer last used the id for. No snapshot forgets it. */
  @Nullable MessageIdentity identity;

  /** The role under which a consumer held it, when there had been {@link #heldAt} snapshots. */
  @Nullable Role heldAs;

  int heldAt;

  /** The content, if it was held as an activity. */
  @Nullable JsonObject content;

  // A consumer keeps these apart, even where a producer has given one id to several kinds.
  @Nullable Owner textOwner;
  @Nullable Owner reasoningOwner;
  @Nullable Owner activityOwner;

  KnownMessage() {}

  /** Whether any message or span has had the id. */
  public boolean isInUse() {
    return identity != null || heldAs != null || reasoningOwner != null;
  }

  /** What the id stands for in this thread, or null if nothing does. */
  public @Nullable MessageIdentity identity() {
    return identity;
  }
}
