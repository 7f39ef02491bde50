package dev.aguiwire.adapter;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.InputFilter;
import dev.aguiwire.run.RunWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An agent that is a model with tools. Instances come from an adapter, such as those for Spring AI
 * and LangChain4j, and are immutable.
 *
 * <p>The model gets the request's history and context, the server's tools and the client's. It is
 * called again until it makes no call, or a call waits for the client. The history is the only
 * memory: an adapter neither reads nor writes its framework's.
 *
 * @since 1.1
 */
public final class ModelAgent implements Agent {
  /** Carries out runs with one framework. */
  @FunctionalInterface
  public interface Adapter {
    /** Calls the model and the tools, until the model is done or the run {@code isWaiting()}. */
    void run(ModelRun run) throws Exception;
  }

  private final Adapter adapter;
  private final ModelSettings settings;

  private ModelAgent(Adapter adapter, ModelSettings settings) {
    this.adapter = adapter;
    this.settings = settings;
  }

  /** Returns the agent of an adapter, with the default options. */
  public static ModelAgent of(Adapter adapter) {
    return new ModelAgent(requireNonNull(adapter, "adapter"), new ModelSettings());
  }

  /**
   * Returns the run that this thread works for, so that a tool can read and change the shared
   * state, or learn who is calling.
   *
   * @throws IllegalStateException unless this thread is in a model agent or one of its tools
   */
  public static RunWriter currentRun() {
    return Current.get().run();
  }

  /**
   * Returns the call that this thread's tool is carrying out, as a child agent needs it.
   *
   * @throws IllegalStateException unless this thread is in a tool of a model agent
   */
  public static ToolCallId currentCall() {
    ToolCallId call = Current.get().call();
    if (call == null) {
      throw new IllegalStateException("this thread is not running a tool");
    }
    return call;
  }

  /**
   * Returns an agent that runs a tool only once the user has {@linkplain RunWriter#askApproval
   * approved} the call, with the user's arguments if they were edited. It needs a host or a key. If
   * the agent has no such tool its runs fail, so that a misspelt name leaves no tool unguarded.
   *
   * @param tool the name by which the model calls it
   * @param question gives the question for a person to read, from the call's arguments
   */
  public ModelAgent withApproval(String tool, Function<JsonValue, String> question) {
    return with(copy -> copy.questions = copy.questions.with(tool, question));
  }

  /**
   * Returns an agent that also asks about each call to a server's tool for which a rule gives a
   * question. It serves a condition such as an amount, and tools that not every run has. The rule
   * is asked again when the answer comes, and has to decide the same.
   *
   * @param rule takes the tool's name and the call's arguments
   */
  public ModelAgent withApprovalRule(BiFunction<String, JsonValue, Optional<String>> rule) {
    return with(copy -> copy.questions = copy.questions.with(rule));
  }

  /**
   * Returns an agent whose clients may show an argument of a call as part of the state, while the
   * model writes it. It tells them in a {@code CUSTOM} event named {@code PredictState}. Once a
   * server's tool has answered, a snapshot puts the real state in place of the prediction.
   *
   * @param stateKey the member of the state
   * @param tool the tool, of the server or of the client
   * @param argument the member of the call's arguments
   */
  public ModelAgent withPredictedState(String stateKey, String tool, String argument) {
    JsonObject prediction =
        JsonObject.EMPTY
            .with("state_key", requireNonNull(stateKey, "stateKey"))
            .with("tool", requireNonNull(tool, "tool"))
            .with("tool_argument", requireNonNull(argument, "argument"));
    return with(copy -> copy.predictions = copy.predictions.append(prediction));
  }

  /** Returns an agent that filters the history so, in place of {@link InputFilter#safe}. */
  public ModelAgent withInputFilter(InputFilter filter) {
    return with(copy -> copy.filter = requireNonNull(filter, "filter"));
  }

  /**
   * Returns an agent that passes each request's messages through a function before its model reads
   * them, as to mask or drop some. The function gets them filtered, with the context among them as
   * a user's message. The client's own history stays as it is.
   */
  public ModelAgent withHistory(UnaryOperator<List<Message>> change) {
    return with(copy -> copy.history = requireNonNull(change, "change"));
  }

  /**
   * Returns an agent that gives its model only attachments of these types. The default is PNG,
   * JPEG, GIF, WebP and PDF. An inline text or JSON document is always given, as text.
   *
   * @param types each such as {@code audio/wav} or {@code audio/*}
   * @throws IllegalArgumentException if one is not a media type
   */
  public ModelAgent withMediaTypes(String... types) {
    for (String type : types) {
      if (!type.matches("[\\w.+-]+/(\\*|[\\w.+-]+)")) {
        throw new IllegalArgumentException(
            "expected a media type such as audio/* but was " + Text.quote(type));
      }
    }
    return with(
        copy -> copy.mediaTypes = Stream.of(types).map(t -> t.toLowerCase(Locale.ROOT)).toList());
  }

  /**
   * Returns an agent that makes a tool's result from its exception. The model and the client both
   * read it. By default, and where the function gives null, it is "The tool failed." If the
   * function throws, the run fails.
   */
  public ModelAgent withToolErrorText(
      Function<? super Throwable, ? extends @Nullable String> text) {
    return with(copy -> copy.toolErrorText = requireNonNull(text, "text"));
  }

  /**
   * Returns an agent that gives its model only the latest turns that fit in this many messages, and
   * always the last. A turn begins with a user's message. By default the model gets all.
   */
  public ModelAgent withMaxMessages(int messages) {
    return with(copy -> copy.maxMessages = positive(messages, "messages"));
  }

  /** Returns an agent whose run fails past this many calls to the model; 100 by default. */
  public ModelAgent withMaxRounds(int rounds) {
    return with(copy -> copy.maxRounds = positive(rounds, "rounds"));
  }

  @Override
  public void run(RunWriter run) throws Exception {
    try (Current here = Current.enter(run, null)) {
      new ModelRun(run, settings).carryOut(adapter);
    }
  }

  private static int positive(int number, String name) {
    if (number < 1) {
      throw new IllegalArgumentException(name + " must be at least 1 but was " + number);
    }
    return number;
  }

  private ModelAgent with(Consumer<ModelSettings> change) {
    return new ModelAgent(adapter, settings.with(change));
  }
}
