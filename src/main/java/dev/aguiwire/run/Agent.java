package dev.aguiwire.run;

/**
 * The code that answers a request.
 *
 * <pre>{@code
 * Agent greeter = run -> run.text("Hello, thread " + run.input().threadId().value());
 * }</pre>
 */
@FunctionalInterface
public interface Agent {
  /**
   * Carries out one run. Returning finishes it, unless {@link RunWriter#keepOpen} was called.
   *
   * @param run the request, and the means to answer it
   * @throws Exception to fail the run; the client does not see the exception's text unless {@link
   *     RunOptions#withErrorText} says so
   */
  void run(RunWriter run) throws Exception;
}
