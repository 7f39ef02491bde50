package dev.aguiwire.stream.internal.rules;

import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Messages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule of version 1.1 that {@code encryptedValueType} comes only with a value. */
public final class EncryptedTypeRule {
  private EncryptedTypeRule() {}

  /** Judges a message and its calls, which stand at the given pointer. */
  public static void judge(Message message, String at, Reporter reporter) {
    Object type = Messages.field(message, "encryptedValueType");
    judge(Messages.field(message, "encryptedValue"), type, at, reporter);
    List<ToolCall> calls = Messages.callsOf(message);
    for (int i = 0; i < calls.size(); i++) {
      ToolCall call = calls.get(i);
      judge(call.encryptedValue(), call.encryptedValueType(), at + "/toolCalls/" + i, reporter);
    }
  }

  private static void judge(
      @Nullable Object value, @Nullable Object type, String holder, Reporter reporter) {
    if (type != null && value == null) {
      String message = "encryptedValueType is sent without an encryptedValue";
      reporter.report(Rule.ENCRYPTED_TYPE_NEEDS_VALUE, holder + "/encryptedValueType", message);
    }
  }
}
