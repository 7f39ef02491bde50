package dev.aguiwire.internal.jackson;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;

/** A user's mapper of either line. */
interface Mapper {
  String write(Object value) throws Exception;

  byte[] writeBytes(Object value) throws Exception;

  <T> T read(String json, Class<T> type) throws Exception;

  <T> T convert(Object value, Class<T> type);

  /** Returns a plain mapper of each line, and one of each with settings that must not matter. */
  static List<Mapper> all() {
    var nonEmpty =
        JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.NON_EMPTY);
    return List.of(
        new Two("Jackson 2", new ObjectMapper()),
        new Two(
            "Jackson 2, customised",
            JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .defaultPropertyInclusion(nonEmpty)
                .enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                .build()),
        new Three("Jackson 3", new tools.jackson.databind.ObjectMapper()),
        new Three(
            "Jackson 3, customised",
            tools.jackson.databind.json.JsonMapper.builder()
                .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                .changeDefaultPropertyInclusion(inclusion -> nonEmpty)
                .enable(tools.jackson.databind.cfg.DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
                .enable(tools.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .build()));
  }

  record Two(String name, ObjectMapper mapper) implements Mapper {
    @Override
    public String write(Object value) throws Exception {
      return mapper.writeValueAsString(value);
    }

    @Override
    public byte[] writeBytes(Object value) throws Exception {
      return mapper.writeValueAsBytes(value);
    }

    @Override
    public <T> T read(String json, Class<T> type) throws Exception {
      return mapper.readValue(json, type);
    }

    @Override
    public <T> T convert(Object value, Class<T> type) {
      return mapper.convertValue(value, type);
    }
  }

  record Three(String name, tools.jackson.databind.ObjectMapper mapper) implements Mapper {
    @Override
    public String write(Object value) {
      return mapper.writeValueAsString(value);
    }

    @Override
    public byte[] writeBytes(Object value) {
      return mapper.writeValueAsBytes(value);
    }

    @Override
    public <T> T read(String json, Class<T> type) {
      return mapper.readValue(json, type);
    }

    @Override
    public <T> T convert(Object value, Class<T> type) {
      return mapper.convertValue(value, type);
    }
  }
}
