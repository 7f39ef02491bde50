package dev.aguiwire.codec.internal.jackson;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.List;

/** A user's mapper of either line. */
interface Mapper {
  String write(Object value) throws Exception;

  byte[] writeBytes(Object value) throws Exception;

  <T> T read(String json, Class<T> type) throws Exception;

  <T> T convert(Object value, Class<T> type);

  /** Returns the value as a {@code JsonNode} of this line. */
  Object toTree(Object value);

  Object readTree(String json) throws Exception;

  <T> T fromTree(Object tree, Class<T> type) throws Exception;

  /** Returns an array node whose one element holds the value itself. */
  Object arrayOfPojo(Object value);

  /** Returns a mapper of the same line for YAML. */
  Mapper forYaml();

  /** Returns a mapper of the same line whose parser allows any depth. */
  Mapper withoutDepthBound();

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

    @Override
    public Object toTree(Object value) {
      return mapper.valueToTree(value);
    }

    @Override
    public Object readTree(String json) throws Exception {
      return mapper.readTree(json);
    }

    @Override
    public <T> T fromTree(Object tree, Class<T> type) throws Exception {
      return mapper.treeToValue((JsonNode) tree, type);
    }

    @Override
    public Object arrayOfPojo(Object value) {
      return mapper.createArrayNode().addPOJO(value);
    }

    @Override
    public Mapper forYaml() {
      return new Two(name, new YAMLMapper());
    }

    @Override
    public Mapper withoutDepthBound() {
      var bounds = StreamReadConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build();
      return new Two(
          name, new ObjectMapper(JsonFactory.builder().streamReadConstraints(bounds).build()));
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

    @Override
    public Object toTree(Object value) {
      return mapper.valueToTree(value);
    }

    @Override
    public Object readTree(String json) throws Exception {
      return mapper.readTree(json);
    }

    @Override
    public <T> T fromTree(Object tree, Class<T> type) throws Exception {
      return mapper.treeToValue((tools.jackson.databind.JsonNode) tree, type);
    }

    @Override
    public Object arrayOfPojo(Object value) {
      return mapper.createArrayNode().addPOJO(value);
    }

    @Override
    public Mapper forYaml() {
      return new Three(name, new tools.jackson.dataformat.yaml.YAMLMapper());
    }

    @Override
    public Mapper withoutDepthBound() {
      var bounds =
          tools.jackson.core.StreamReadConstraints.builder()
              .maxNestingDepth(Integer.MAX_VALUE)
              .build();
      var factory =
          tools.jackson.core.json.JsonFactory.builder().streamReadConstraints(bounds).build();
      return new Three(name, new tools.jackson.databind.ObjectMapper(factory));
    }
  }
}
