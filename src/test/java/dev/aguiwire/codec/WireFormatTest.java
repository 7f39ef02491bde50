package dev.aguiwire.codec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class WireFormatTest {
  private static final String PROTO = "application/vnd.ag-ui.event+proto";

  @ParameterizedTest
  @ValueSource(
      strings = {
        PROTO,
        "*/*",
        "application/*",
        "text/event-stream, " + PROTO + ";q=0.001",
        "*/*;q=0, Application/Vnd.AG-UI.Event+Proto ; Q=1"
      })
  void protobufIsChosenWheneverTheHeaderAdmitsIt(String accept) {
    assertThat(WireFormat.negotiate(accept)).isSameAs(WireFormat.PROTOBUF);
  }

  @ParameterizedTest
  @NullAndEmptySource
  @ValueSource(
      strings = {
        "text/event-stream",
        "text/*, application/json",
        "*/*, " + PROTO + ";q=0",
        "application/*;q=0.0, */*",
        PROTO + ";q=high",
        "text/event-stream;note=\"a\\\", */*, b\"",
        ";,;\""
      })
  void otherwiseTheAnswerIsSse(String accept) {
    assertThat(WireFormat.negotiate(accept)).isSameAs(WireFormat.SSE);
  }

  @Test
  void aContentTypeIsReadWithoutItsCaseOrParameters() {
    assertThat(WireFormat.ofContentType("Text/Event-Stream; charset=utf-8"))
        .hasValue(WireFormat.SSE);
    assertThat(WireFormat.ofContentType(PROTO)).hasValue(WireFormat.PROTOBUF);
    assertThat(WireFormat.ofContentType("application/x-ndjson")).hasValue(WireFormat.JSON_LINES);
    assertThat(WireFormat.ofContentType("text/html")).isEmpty();
  }
}
