package dev.aguiwire.internal.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A field's number in its protobuf message, or a record's number in the oneof of its union. The
 * field's name, type and presence follow from its declaration, but for the exceptions here.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Protobuf {
  int value();

  /** For a message's content, the number of the field that carries it as a list of parts. */
  int parts() default 0;

  /** Whether a JSON object travels as a {@code Value} rather than as a {@code Struct}. */
  boolean asValue() default false;

  /** Whether an optional list with no entries reads as empty rather than as absent. */
  boolean emptyIfAbsent() default false;
}
