package dev.aguiwire.codec.internal.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitable;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonObjectFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonStringFormatVisitor;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.module.jsonSchema.JsonSchemaGenerator;

class FormatVisitorTest {
  @Test
  void aUsersOwnSchemaGeneratorSeesTheWireFormat() {
    var mapper = new JsonMapper();
    JsonValue schema =
        mapper.convertValue(
            new JsonSchemaGenerator(mapper).generateSchema(RunFinishedEvent.class),
            JsonValue.class);

    assertThat(schema.find("/properties/type"))
        .contains(
            JsonValue.parse("{\"type\":\"string\",\"required\":true,\"enum\":[\"RUN_FINISHED\"]}"));
    assertThat(schema.find("/properties/usage/items/properties/inputTokens"))
        .contains(JsonValue.parse("{\"type\":\"integer\"}"));
    assertThat(schema.find("/properties/outcome/properties/type/enum"))
        .contains(JsonValue.parse("[\"success\",\"interrupt\",\"cancelled\"]"));
    assertThat(schema.find("/properties/base")).isEmpty();
  }

  @Test
  void soDoesAVisitorOfJackson2() throws JsonMappingException {
    var visitor = new Listing();

    new ObjectMapper().acceptJsonFormatVisitor(RunErrorEvent.class, visitor);

    assertThat(visitor.seen)
        .containsExactly(
            "type",
            "[RUN_ERROR]",
            "message",
            "code?",
            "usage?",
            "timestamp?",
            "rawEvent?",
            "metadata?");
  }

  private static final class Listing extends JsonFormatVisitorWrapper.Base {
    final List<String> seen = new ArrayList<>();

    @Override
    public JsonStringFormatVisitor expectStringFormat(JavaType type) {
      return new JsonStringFormatVisitor.Base() {
        @Override
        public void enumTypes(Set<String> values) {
          seen.add(values.toString());
        }
      };
    }

    @Override
    public JsonObjectFormatVisitor expectObjectFormat(JavaType type) {
      return new JsonObjectFormatVisitor.Base() {
        @Override
        public void property(String name, JsonFormatVisitable format, JavaType hint)
            throws JsonMappingException {
          seen.add(name);
          format.acceptJsonFormatVisitor(Listing.this, hint);
        }

        @Override
        public void optionalProperty(String name, JsonFormatVisitable format, JavaType hint) {
          seen.add(name + "?");
        }
      };
    }
  }
}
