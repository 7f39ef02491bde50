/** Serves an {@link dev.aguiwire.run.Agent} bean from a Spring Boot application. */
@NullMarked
package dev.aguiwire.springboot;

import org.jspecify.annotations.NullMarked;
