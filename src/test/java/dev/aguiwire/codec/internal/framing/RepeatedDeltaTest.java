package dev.aguiwire.codec.internal.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.fast.FastPathsTest;
import dev.aguiwire.fuzz.DeltasFuzzer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepeatedDeltaTest {
  private static final String HEAD =
      "data: {\"type\":\"TEXT_MESSAGE_CONTENT\",\"messageId\":\"m\",\"delta\":";
  private static final String BARE = HEAD + "\"a\"}\n\n";
  private static final String STAMPED = HEAD + "\"b\",\"timestamp\":1}\n\n";

  private static void assertAgreesWithTheReference(String stream) {
    DeltasFuzzer.fuzzerTestOneInput(stream.getBytes(ISO_8859_1));
  }

  @Test
  void theSplitterReadsABareDeltaThatFollowsAnother() {
    List<Boolean> readBySplitter = new ArrayList<>();
    var parser = new FrameParser(WireFormat.SSE, Limits.defaults(), ProtocolVersion.V1_0);
    byte[] stream = (BARE + BARE + STAMPED + BARE + BARE).getBytes(ISO_8859_1);
    parser
        .splitter(
            frame -> {
              readBySplitter.add(frame.event != null);
              assertThat(parser.tryClean(frame)).isNotNull();
            })
        .feed(stream, 0, stream.length);
    assertThat(readBySplitter).containsExactly(false, true, false, false, true);
  }

  @Test
  void everyCutAndSpliceOfARepeatedFrameReadsAsTheReferenceHasIt() {
    List<String> pieces = new ArrayList<>(List.of(FastPathsTest.PIECES));
    pieces.addAll(List.of("\r", "\r\n", "\n\n", "\ndata: ", "x".repeat(200)));
    for (String frame : List.of(BARE, STAMPED)) {
      for (int at = 0; at < frame.length(); at++) {
        String start = frame.substring(0, at);
        assertAgreesWithTheReference(BARE + start);
        for (String piece : pieces) {
          String inserted = start + piece + frame.substring(at);
          assertAgreesWithTheReference(BARE + inserted + inserted + BARE);
          assertAgreesWithTheReference(BARE + start + piece + frame.substring(at + 1) + BARE);
        }
      }
    }
  }

  @Test
  void aHeadThatSpannedDataLinesDoesNotHideALineBreak() {
    assertAgreesWithTheReference(HEAD + "\ndata: \"a\"}\n\n" + HEAD + "\n\"a\"}\n\n");
  }
}
