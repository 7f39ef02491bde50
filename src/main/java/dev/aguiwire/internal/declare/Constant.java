package dev.aguiwire.internal.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A required member with one possible value, which therefore needs no record component. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Constant.Several.class)
public @interface Constant {
  String member();

  String value();

  /** Its place among the members, when written. */
  int position() default 0;

  /** Its number in the record's protobuf message, or 0 if the wire says it in another way. */
  int protobuf() default 0;

  /** Holds the constants of a record that has several. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Several {
    Constant[] value();
  }
}
