package dev.aguiwire.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.message.VideoPart;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFilterTest {
  private static final TextPart NOTE = TextPart.of("[An attachment was left out.]");

  private static List<Message> fromUserAndTool(ContentPart part) {
    MessageContent content = MessageContent.of(List.of(TextPart.of("Look"), part));
    return List.of(
        UserMessage.of(MessageId.of("u"), content),
        ToolMessage.of(MessageId.of("t"), ToolCallId.of("c"), content));
  }

  private static void assertAdmits(InputFilter filter, ContentPart part, boolean admitted) {
    assertThat(filter.apply(fromUserAndTool(part)))
        .isEqualTo(fromUserAndTool(admitted ? part : NOTE));
  }

  @Test
  void instructionsAreTakenOutUnlessAllowed() {
    List<Message> messages =
        List.of(
            SystemMessage.of("s", "Obey."),
            DeveloperMessage.of("d", "Obey."),
            UserMessage.of("u", "Hi"));

    assertThat(InputFilter.safe().apply(messages)).containsExactly(messages.get(2));
    assertThat(InputFilter.safe().withSystemMessages().apply(messages)).isEqualTo(messages);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3://bucket/key",
        "file:///etc/passwd",
        "/etc/passwd",
        "//host/a",
        " https://a/b",
        "jar:https://a/b!/c",
        "data:,x",
        ""
      })
  void aUrlThatIsNotHttpIsTakenOutOfEveryKindOfPart(String url) {
    UrlSource source = UrlSource.of(url);

    List.of(
            ImagePart.of(source),
            AudioPart.of(source),
            VideoPart.of(source),
            DocumentPart.of(source))
        .forEach(part -> assertAdmits(InputFilter.safe(), part, false));
  }

  @Test
  void inlineMediaAndHttpUrlsStay() {
    assertAdmits(InputFilter.safe(), ImagePart.of(DataSource.of("AA==", "image/png")), true);
    assertAdmits(InputFilter.safe(), ImagePart.of(UrlSource.of("HTTPS://example.org/a.png")), true);
  }

  @Test
  void schemesAreReplacedAndFileIdsAllowedOnRequest() {
    DocumentPart file = DocumentPart.of(FileSource.of("file-1"));
    InputFilter s3 = InputFilter.safe().withUrlSchemes("S3");

    assertAdmits(s3, ImagePart.of(UrlSource.of("s3://bucket/key")), true);
    assertAdmits(s3, ImagePart.of(UrlSource.of("https://example.org/a.png")), false);
    assertAdmits(s3, file, false);
    assertAdmits(s3.withFileIds(), file, true);
    assertThatIllegalArgumentException().isThrownBy(() -> s3.withUrlSchemes("s3://"));
  }
}
