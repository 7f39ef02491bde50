package dev.aguiwire.adapter;

import dev.aguiwire.host.internal.tools.Questions;
import dev.aguiwire.internal.Copyable;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.InputFilter;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The options of a {@link ModelAgent}. */
final class ModelSettings extends Copyable<ModelSettings> {
  InputFilter filter = InputFilter.safe();

  /**
   * Those that the large providers all take. One that a provider refuses fails every later turn.
   */
  List<String> mediaTypes =
      List.of("image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf");

  UnaryOperator<List<Message>> history = messages -> messages;
  Questions questions = Questions.NONE;
  JsonArray predictions = JsonArray.EMPTY;
  Function<? super Throwable, ? extends @Nullable String> toolErrorText = failure -> null;
  int maxMessages = Integer.MAX_VALUE;
  int maxRounds = 100;
}
