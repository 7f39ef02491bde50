package dev.aguiwire.stream.internal.account;

import dev.aguiwire.id.SubagentRunId;
import org.jspecify.annotations.Nullable;

/** What the account has on one tool call id. A new instance says that nothing is known. */
public final class KnownCall {
  @Nullable String name;
  @Nullable KnownMessage parent;
  @Nullable SubagentRunId tag;
  @Nullable KnownMessage result;
  @Nullable Owner owner;

  /** The assistant message in which a consumer keeps it, unless another has that message's id. */
  @Nullable KnownMessage holder;

  // How many snapshots there had been when a consumer got it, and when a snapshot answered it.
  int heldAt = -1;
  int answeredAt = -1;

  /** The number of the run that gave it a TOOL_CALL_RESULT, or 0. */
  int answeredInRun;

  boolean streamed;

  KnownCall() {}

  /** The tool's name, or null if no such call was made. */
  public @Nullable String name() {
    return name;
  }

  /** The message that it was made in, if one was named. */
  public @Nullable KnownMessage parent() {
    return parent;
  }

  /** The tag that it was made with. */
  public @Nullable SubagentRunId tag() {
    return tag;
  }

  /** The tool message that answers it, or null. */
  public @Nullable KnownMessage result() {
    return result;
  }

  /** Whether this stream has started it, and not only a request or a snapshot holds it. */
  public boolean wasStreamed() {
    return streamed;
  }
}
