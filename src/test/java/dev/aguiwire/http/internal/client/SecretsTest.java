package dev.aguiwire.http.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  private final Secrets secrets =
      Secrets.of(
          URI.create("http://127.0.0.1/?key=in%2Bquery&agent=weather"),
          Map.of("Authorization", "Bearer abcabcd", "X-Team", "purple"));

  @Test
  void credentialsAreHiddenAndOtherValuesAreNot() {
    assertThat(secrets.hide("abcabcd in+query in%2Bquery weather purple"))
        .isEqualTo("******* ******** ********** weather purple");
  }

  @Test
  void aSecretIsHiddenWhereverTheReadsDivideIt() throws IOException {
    byte[] bytes = "é abcabcabcd! abcab".getBytes(UTF_8);
    for (int cut = 0; cut <= bytes.length; cut++) {
      InputStream divided =
          new SequenceInputStream(
              new ByteArrayInputStream(bytes, 0, cut),
              new ByteArrayInputStream(bytes, cut, bytes.length));

      assertThat(new String(secrets.hide(divided).readAllBytes(), UTF_8))
          .isEqualTo("é abc*******! abcab");
    }
  }
}
