package dev.aguiwire.proxy;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.http.internal.standin.TurnOrder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Answers every POST with a recording's own bytes, whatever is wrong with either. */
public final class RawRecordings extends Upstream {
  private static final Head OK = Head.of("HTTP/1.1 200 OK").with("Cache-Control", "no-cache");
  private static final Response ONLY_POST =
      new Response(Head.of("HTTP/1.1 405 Method Not Allowed").with("Allow", "POST"), new byte[0]);

  private final TurnOrder<Response> turns;
  private final Limits limits;

  /**
   * Reads the recordings, which each thread gets in turn.
   *
   * @param protobuf whether to call them protobuf even if they cannot be told to be
   */
  public RawRecordings(List<RecordingSource> recordings, boolean protobuf, Limits limits)
      throws IOException {
    List<Response> responses = new ArrayList<>();
    for (RecordingSource recording : recordings) {
      responses.add(read(recording, protobuf));
    }
    this.turns = new TurnOrder<>(responses);
    this.limits = limits;
  }

  private static Response read(RecordingSource recording, boolean protobuf) throws IOException {
    byte[] body;
    try (InputStream in = recording.bytes().open()) {
      body = in.readAllBytes();
    }
    boolean binary = protobuf;
    try (RecordingReader reader =
        RecordingSource.ofBytes(recording.name(), body).withLimits(recording.limits()).open()) {
      binary |= reader.form() == Form.PROTOBUF;
      List<SavedExchange> inside = reader.exchanges();
      if (inside.size() == 1 && inside.get(0).inBrowser()) {
        body = inside.get(0).body();
      }
    } catch (AgUiException malformed) {
      // It is sent all the same.
    }
    Head head =
        OK.with("Content-Type", (binary ? WireFormat.PROTOBUF : WireFormat.SSE).mediaType());
    boolean gzip = body.length > 1 && body[0] == 0x1F && body[1] == (byte) 0x8B;
    return new Response(gzip ? head.with("Content-Encoding", "gzip") : head, body);
  }

  @Override
  URI url() {
    return URI.create("http://127.0.0.1/");
  }

  @Override
  Link link(CompletableFuture<byte[]> requestBody) {
    return new Link() {
      private boolean isPost;

      @Override
      public OutputStream send(Head request) {
        isPost = request.method().equals("POST");
        return OutputStream.nullOutputStream();
      }

      @Override
      public InputStream response() {
        return (isPost ? turns.next(threadOf(requestBody)) : ONLY_POST).open();
      }

      @Override
      public void close() {}
    };
  }

  private String threadOf(CompletableFuture<byte[]> body) {
    try {
      return EarlierTurns.threadOf(SavedRequest.of("", body.join(), 1), limits);
    } catch (CompletionException tooLargeOrCut) {
      return "";
    }
  }

  private static final class Response {
    private final Head head;
    private final byte[] body;

    Response(Head head, byte[] body) {
      this.head = head.with("Content-Length", body.length);
      this.body = body;
    }

    InputStream open() {
      return new SequenceInputStream(
          new ByteArrayInputStream(head.toBytes()), new ByteArrayInputStream(body));
    }
  }
}
