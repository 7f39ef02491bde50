package dev.aguiwire.json.internal.jackson;

import dev.aguiwire.json.internal.typed.TextMapping;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;

/** A class as a Jackson 3 mapper reads and writes it. */
public final class Jackson3Mapping {
  private Jackson3Mapping() {}

  public static <T> TextMapping<T> of(Object objectMapper, Class<T> type) {
    ObjectMapper mapper = (ObjectMapper) objectMapper;
    if (!"JSON".equals(mapper.tokenStreamFactory().getFormatName())) {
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
