package dev.aguiwire.internal.declare;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.aguiwire.codec.internal.jackson.Jackson2Deserializer;
import dev.aguiwire.codec.internal.jackson.Jackson2KeyDeserializer;
import dev.aguiwire.codec.internal.jackson.Jackson2Serializer;
import dev.aguiwire.codec.internal.jackson.Jackson3Deserializer;
import dev.aguiwire.codec.internal.jackson.Jackson3KeyDeserializer;
import dev.aguiwire.codec.internal.jackson.Jackson3Serializer;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * Marks a type that a user's own mapper reads and writes as our codec does. It names the bridges
 * for both lines of Jackson; the JVM drops the annotations of a line that is not there.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@JacksonAnnotationsInside
@JsonSerialize(using = Jackson3Serializer.class)
@JsonDeserialize(using = Jackson3Deserializer.class, keyUsing = Jackson3KeyDeserializer.class)
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2Serializer.class)
@com.fasterxml.jackson.databind.annotation.JsonDeserialize(
    using = Jackson2Deserializer.class,
    keyUsing = Jackson2KeyDeserializer.class)
public @interface JacksonBinding {}
