package dev.aguiwire.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.declare.Declared;
import dev.aguiwire.internal.declare.Reflection;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.MessageContent;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a field or a list element holds: its Java type, and how that is written in JSON. */
public final class ValueType {
  /** The ways in which a value is written. */
  public enum Kind {
    STRING,
    /** A typed id, written as its text. */
    ID,
    /** A class of constants, written as its text; other text is unknown material. */
    VOCABULARY,
    POINTER,
    INTEGER,
    BOOLEAN,
    /** Any JSON. Null is data in a required field, and forbidden in an optional one. */
    JSON,
    /** Any JSON object. */
    OBJECT,
    LIST,
    /** A {@link JsonPatch}, written as the list of its operations. */
    PATCH,
    /** A {@link MessageContent}: a string, or a list of parts. */
    CONTENT,
    RECORD,
    UNION
  }

  private static final ClassValue<ValueType> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ValueType computeValue(Class<?> type) {
          return describe(type);
        }
      };

  private final Kind kind;
  private final Class<?> javaType;
  private final @Nullable ValueType element;
  private final @Nullable Method factory;
  private final List<String> knownValues;

  private ValueType(Kind kind, Class<?> javaType, @Nullable ValueType element) {
    this.kind = kind;
    this.javaType = javaType;
    this.element = element;
    boolean wrapsText = kind == Kind.ID || kind == Kind.VOCABULARY || kind == Kind.POINTER;
    this.factory = wrapsText ? Reflection.method(javaType, "of", String.class) : null;
    this.knownValues = kind == Kind.VOCABULARY ? spellings(javaType) : List.of();
  }

  /**
   * Describes a model type, or a list of one. An unknown variant or a sub-interface of a union is
   * described as that union.
   *
   * @throws IllegalArgumentException if the type is not part of the model
   */
  public static ValueType of(Type type) {
    if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
      return new ValueType(Kind.LIST, List.class, of(list.getActualTypeArguments()[0]));
    }
    if (type instanceof Class<?> plain) {
      return BY_CLASS.get(plain);
    }
    throw notInModel(type);
  }

  private static ValueType describe(Class<?> type) {
    if (type == String.class) {
      return new ValueType(Kind.STRING, type, null);
    } else if (type == Long.class) {
      return new ValueType(Kind.INTEGER, type, null);
    } else if (type == Boolean.class) {
      return new ValueType(Kind.BOOLEAN, type, null);
    } else if (JsonValue.class.isAssignableFrom(type)) {
      return new ValueType(type == JsonObject.class ? Kind.OBJECT : Kind.JSON, type, null);
    } else if (type == JsonPointer.class) {
      return new ValueType(Kind.POINTER, type, null);
    } else if (type == JsonPatch.class) {
      return new ValueType(Kind.PATCH, type, of(JsonPatchOperation.class));
    } else if (MessageContent.class.isAssignableFrom(type)) {
      return new ValueType(Kind.CONTENT, MessageContent.class, of(ContentPart.class));
    } else if (type.getPackageName().equals(ThreadId.class.getPackageName())) {
      return new ValueType(Kind.ID, type, null);
    } else if (!isModelPackage(type.getPackageName())) {
      throw notInModel(type);
    }
    Class<?> union = Declared.unionOf(type);
    if (union != null && (type.isInterface() || Union.unknownVariantOf(union) == type)) {
      return new ValueType(Kind.UNION, union, null);
    } else if (type.isRecord()) {
      return new ValueType(Kind.RECORD, type, null);
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals("known")) {
        return new ValueType(Kind.VOCABULARY, type, null);
      }
    }
    throw notInModel(type);
  }

  private static boolean isModelPackage(String name) {
    return switch (name) {
      case "dev.aguiwire.json",
          "dev.aguiwire.message",
          "dev.aguiwire.input",
          "dev.aguiwire.capability",
          "dev.aguiwire.event" ->
          true;
      default -> false;
    };
  }

  private static IllegalArgumentException notInModel(Type type) {
    return new IllegalArgumentException(type.getTypeName() + " is not a type of the AG-UI model");
  }

  private static List<String> spellings(Class<?> vocabulary) {
    var constants = (List<?>) Reflection.call(Reflection.method(vocabulary, "known"), null);
    List<String> spellings = new ArrayList<>();
    for (Object constant : requireNonNull(constants)) {
      spellings.add(constant.toString());
    }
    return List.copyOf(spellings);
  }

  public Kind kind() {
    return kind;
  }

  public Class<?> javaType() {
    return javaType;
  }

  /** Returns the type of the elements of a list, a patch or content. */
  public ValueType element() {
    return requireNonNull(element);
  }

  /** Returns the shape of a record. */
  public Shape shape() {
    return Shape.of(javaType);
  }

  /** Returns the description of a union. */
  public Union union() {
    return Union.of(javaType);
  }

  /** Returns the spellings of a vocabulary's constants. */
  public List<String> knownValues() {
    return knownValues;
  }

  /**
   * Returns the string, id, vocabulary value or pointer with this text. Each gives the text back
   * from {@code toString}.
   *
   * @throws IllegalArgumentException if the text is not a pointer, where one is needed
   */
  public Object fromText(String text) {
    // These come new in every few events, and a reflective call would cost more than they do.
    if (javaType == MessageId.class) {
      return MessageId.of(text);
    } else if (javaType == ToolCallId.class) {
      return ToolCallId.of(text);
    } else if (javaType == JsonPointer.class) {
      return JsonPointer.of(text);
    }
    return factory == null ? text : requireNonNull(Reflection.call(factory, null, text));
  }
}
