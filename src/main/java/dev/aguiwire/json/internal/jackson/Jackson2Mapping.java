package dev.aguiwire.json.internal.jackson;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.aguiwire.json.internal.typed.TextMapping;

/** A class as a Jackson 2 mapper reads and writes it. */
public final class Jackson2Mapping {
  private Jackson2Mapping() {}

  public static <T> TextMapping<T> of(Object objectMapper, Class<T> type) {
    ObjectMapper mapper = (ObjectMapper) objectMapper;
    if (!"JSON".equals(mapper.getFactory().getFormatName())) {
      throw TextMapping.notForJson(mapper);
    }
    ObjectReader reader =
        mapper
            .readerFor(type)
            .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withoutRootName();
    ObjectWriter writer = mapper.writer().withoutRootName();
    return new TextMapping<>(
        type.getSimpleName(), text -> reader.<T>readValue(text), writer::writeValueAsString);
  }
}
