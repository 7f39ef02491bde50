package dev.aguiwire.kit.endpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.aguiwire.json.JsonObject;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Locale;

/** A small file of each kind of media. */
enum Media {
  IMAGE("image/png"),
  AUDIO("audio/wav"),
  VIDEO("video/mp4"),
  DOCUMENT("application/pdf");

  /** A grey square of 32 pixels. */
  private static final String PNG =
      "iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAAAAABWESUoAAAAFklEQVR42mNoIAAYRhWMKhhVMFIVAABCAAAfN5c2AAAAAABJRU5ErkJggg==";

  /** An MP4 file's first box, with no track after it. */
  private static final String MP4 = "AAAAGGZ0eXBpc29tAAACAGlzb21tcDQx";

  private static final int SAMPLES_PER_SECOND = 8000;

  private final String mimeType;

  Media(String mimeType) {
    this.mimeType = mimeType;
  }

  String mimeType() {
    return mimeType;
  }

  String partType() {
    return name().toLowerCase(Locale.ROOT);
  }

  byte[] bytes() {
    return switch (this) {
      case IMAGE -> Base64.getDecoder().decode(PNG);
      case AUDIO -> silence(SAMPLES_PER_SECOND / 10);
      case VIDEO -> Base64.getDecoder().decode(MP4);
      case DOCUMENT -> blankPage();
    };
  }

  /** Returns a content part that holds the file. */
  JsonObject inline() {
    return part(source("data", Base64.getEncoder().encodeToString(bytes())));
  }

  JsonObject source(String type, String value) {
    return JsonObject.EMPTY.with("type", type).with("value", value).with("mimeType", mimeType);
  }

  JsonObject part(JsonObject source) {
    return JsonObject.EMPTY.with("type", partType()).with("source", source);
  }

  /** One channel of 16-bit PCM. */
  private static byte[] silence(int samples) {
    int size = 2 * samples;
    ByteBuffer wav = ByteBuffer.allocate(44 + size).order(ByteOrder.LITTLE_ENDIAN);
    wav.put("RIFF".getBytes(US_ASCII)).putInt(36 + size).put("WAVEfmt ".getBytes(US_ASCII));
    wav.putInt(16).putShort((short) 1).putShort((short) 1);
    wav.putInt(SAMPLES_PER_SECOND).putInt(2 * SAMPLES_PER_SECOND);
    wav.putShort((short) 2).putShort((short) 16).put("data".getBytes(US_ASCII)).putInt(size);
    return wav.array();
  }

  private static byte[] blankPage() {
    String[] objects = {
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Kids[3 0 R]/Count 1>>",
      "<</Type/Page/Parent 2 0 R/MediaBox[0 0 72 72]/Resources<<>>>>"
    };
    StringBuilder pdf = new StringBuilder("%PDF-1.4\n");
    StringBuilder index = new StringBuilder("xref\n0 4\n0000000000 65535 f \n");
    for (int i = 0; i < objects.length; i++) {
      index.append(String.format(Locale.ROOT, "%010d 00000 n ", pdf.length())).append('\n');
      pdf.append(i + 1).append(" 0 obj\n").append(objects[i]).append("\nendobj\n");
    }
    String trailer = "trailer\n<</Size 4/Root 1 0 R>>\nstartxref\n" + pdf.length() + "\n%%EOF\n";
    return pdf.append(index).append(trailer).toString().getBytes(US_ASCII);
  }
}
