package dev.aguiwire.internal.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The protocol version that added a field, where that is later than 1.0. It stands on a component,
 * or on the accessor of a field that was added after the record's release.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Since {
  String value();
}
