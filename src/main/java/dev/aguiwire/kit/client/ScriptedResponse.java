package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** The bytes of a turn's response for one client, and the places where they are held back. */
final class ScriptedResponse {
  private static final int SPLIT_MILLIS = 15;
  private static final int PAUSE_MILLIS = 150;

  private final Turn turn;
  private final boolean namesProtobuf;
  private final boolean protobuf;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final SortedMap<Integer, Integer> pauses = new TreeMap<>();

  ScriptedResponse(Turn turn, String accept) {
    this.turn = turn;
    boolean admits = WireFormat.negotiate(accept).equals(WireFormat.PROTOBUF);
    namesProtobuf =
        admits && accept.toLowerCase(Locale.ROOT).contains(WireFormat.PROTOBUF.mediaType());
    protobuf =
        switch (turn.wire) {
          case SSE, SSE_INSTEAD -> false;
          case PROTOBUF -> namesProtobuf;
          case NEGOTIATED -> admits;
        };
    if (applies()) {
      turn.steps.forEach(this::add);
    }
  }

  /** Returns false if the turn is for clients that ask for protobuf, and this one does not. */
  boolean applies() {
    return namesProtobuf || turn.wire == Turn.Wire.SSE || turn.wire == Turn.Wire.NEGOTIATED;
  }

  byte[] bytes() {
    return body.toByteArray();
  }

  String fileSuffix() {
    return protobuf ? ".pb" : ".sse";
  }

  private void add(Turn.Step step) {
    if (step instanceof Turn.Raw raw) {
      addFrame(HexFormat.of().parseHex(raw.hex()));
    } else if (step instanceof Turn.Send send) {
      String json = send.event().toString();
      addFrame(
          protobuf
              ? EventEncoder.of(WireFormat.PROTOBUF).encode(AgUiJson.tolerant().decodeEvent(json))
              : ("data: " + json + "\n\n").getBytes(UTF_8));
    } else {
      pauses.put(body.size(), PAUSE_MILLIS);
    }
  }

  /** A split falls in the field name or length, in each character, and before the last byte. */
  private void addFrame(byte[] frame) {
    for (int at = 1; turn.split && at < frame.length; at++) {
      boolean insideCharacter = (frame[at] & 0xC0) == 0x80;
      if (at == 2 || at == frame.length / 2 || at == frame.length - 1 || insideCharacter) {
        pauses.put(body.size() + at, SPLIT_MILLIS);
      }
    }
    body.writeBytes(frame);
  }

  void send(HttpExchange http) throws IOException {
    WireFormat format = protobuf ? WireFormat.PROTOBUF : WireFormat.SSE;
    http.getResponseHeaders()
        .set("Content-Type", Objects.requireNonNullElse(turn.contentType, format.mediaType()));
    if (!turn.cut) {
      // A connection for each turn. Node's fetch would take an announced close for a clean end.
      http.getResponseHeaders().set("Connection", "close");
    }
    http.sendResponseHeaders(applies() ? turn.status : 406, 0);
    OutputStream out = http.getResponseBody();
    byte[] bytes = bytes();
    int sent = 0;
    for (Map.Entry<Integer, Integer> pause : pauses.entrySet()) {
      out.write(bytes, sent, pause.getKey() - sent);
      out.flush();
      sent = pause.getKey();
      sleep(pause.getValue());
    }
    out.write(bytes, sent, bytes.length - sent);
    out.flush();
    if (turn.cut) {
      sleep(PAUSE_MILLIS);
      // The JDK's server then closes the connection without ending the body.
      throw new IOException("cut as scripted");
    }
  }

  private static void sleep(int millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the kit is stopping");
    }
  }
}
