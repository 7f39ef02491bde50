package dev.aguiwire.bench;

import com.agui.community.core.event.EventType;
import com.agui.community.core.message.Role;
import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventDecoder;
import dev.aguiwire.codec.EventWriter;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** The contenders in the codec contests, each with its readers and writers built in advance. */
final class Codecs {
  static final String OURS = "agui-wire";
  static final String COMMUNITY = "community library";
  static final String DATABIND = "Jackson 3 databind";
  static final String FASTJSON = "fastjson2";
  static final String TOKEN_SCAN = "token scan";

  private static final JsonInclude.Value NO_NULLS =
      JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS);

  private Codecs() {}

  static Codec named(String name) {
    return switch (name) {
      case OURS -> new Ours();
      case COMMUNITY -> new Community();
      case DATABIND -> new Databind();
      case FASTJSON -> new Fastjson();
      case TOKEN_SCAN -> new TokenScan();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static final class Ours extends Codec {
    private final AgUiJson json = AgUiJson.tolerant();

    /** Only ever given whole arrays. */
    @Override
    Object decode(byte[] document, int offset, int length) {
      return json.decodeEvent(document);
    }

    @Override
    byte[] encode(Object event) {
      return json.encodeToBytes(event);
    }

    @Override
    void decodeStream(byte[] sse, Consumer<Object> events) {
      EventDecoder decoder = EventDecoder.of(WireFormat.SSE, events);
      for (int at = 0; at < sse.length; at += PIECE) {
        decoder.feed(sse, at, Math.min(PIECE, sse.length - at));
      }
      decoder.finish();
    }

    @Override
    void encodeStream(List<Object> events, OutputStream out) throws IOException {
      try (EventWriter writer = EventWriter.of(out, WireFormat.SSE)) {
        for (Object event : events) {
          writer.write((Event) event);
        }
      }
    }
  }

  /** The records of com.ag-ui.community:java-core, which leaves JSON to the application. */
  private static final class Community extends Codec {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    private interface Typed {}

    private interface ByValue {
      @JsonValue
      String value();
    }

    private final com.fasterxml.jackson.databind.ObjectReader reader;
    private final com.fasterxml.jackson.databind.ObjectWriter writer;

    Community() {
      Class<?> root = com.agui.community.core.event.Event.class;
      ObjectMapper mapper =
          new ObjectMapper()
              .setDefaultPropertyInclusion(NO_NULLS)
              .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
              .addMixIn(root, Typed.class)
              .addMixIn(Role.class, ByValue.class);
      for (Class<?> record : root.getPermittedSubclasses()) {
        for (EventType type : EventType.values()) {
          String name = type.name().replace("_", "") + "EVENT";
          if (record.getSimpleName().toUpperCase(Locale.ROOT).equals(name)) {
            mapper.registerSubtypes(new NamedType(record, type.name()));
          }
        }
      }
      reader = mapper.readerFor(root);
      writer = mapper.writerFor(root);
    }

    @Override
    Object decode(byte[] json, int offset, int length) {
      try {
        return reader.readValue(json, offset, length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    byte[] encode(Object event) {
      try {
        return writer.writeValueAsBytes(event);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    void encode(Object event, OutputStream out) throws IOException {
      writer.writeValue(out, event);
    }
  }

  private static final class Databind extends Codec {
    private final JsonMapper mapper =
        JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> NO_NULLS)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .registerSubtypes(PlainEvent.class.getPermittedSubclasses())
            .build();
    private final ObjectReader reader = mapper.readerFor(PlainEvent.class);
    private final ObjectWriter writer = mapper.writerFor(PlainEvent.class);

    @Override
    Object decode(byte[] json, int offset, int length) {
      return reader.readValue(json, offset, length);
    }

    @Override
    byte[] encode(Object event) {
      return writer.writeValueAsBytes(event);
    }

    @Override
    void encode(Object event, OutputStream out) {
      writer.writeValue(out, event);
    }
  }

  private static final class Fastjson extends Codec {
    @Override
    Object decode(byte[] json, int offset, int length) {
      return JSON.parseObject(json, offset, length, StandardCharsets.UTF_8, FastjsonEvent.class);
    }

    @Override
    byte[] encode(Object event) {
      return JSON.toJSONBytes(event);
    }

    @Override
    void encode(Object event, OutputStream out) {
      JSON.writeTo(out, event);
    }
  }

  /** Jackson's parser over each frame, building nothing. Its "event" is the count of tokens. */
  private static final class TokenScan extends Codec {
    private final JsonFactory factory = new JsonFactory();

    @Override
    Object decode(byte[] json, int offset, int length) {
      int tokens = 0;
      try (JsonParser parser =
          factory.createParser(ObjectReadContext.empty(), json, offset, length)) {
        while (parser.nextToken() != null) {
          tokens++;
        }
      }
      return tokens;
    }

    @Override
    byte[] encode(Object event) {
      throw new UnsupportedOperationException("a token scan only reads");
    }
  }
}
