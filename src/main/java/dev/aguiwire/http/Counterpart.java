package dev.aguiwire.http;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;

/** The agent at the other end of a {@link Conversation}: over HTTP, or in this process. */
interface Counterpart {
  /** One run, which begins when it is transcribed. */
  interface Exchange {
    Transcript transcribe(Transcript start);

    /** Throws what a test should hear of, once the conversation has taken the transcript. */
    default void verify() {}

    /** Hangs up. Any thread may call it. */
    void close();
  }

  Exchange request(RunAgentInput input, TranscriptListener listener);

  void cancel(ThreadId thread, RunId run);

  /** Returns what a turn throws once the conversation has hung up. */
  TransportException cancelled(Transcript soFar);
}
