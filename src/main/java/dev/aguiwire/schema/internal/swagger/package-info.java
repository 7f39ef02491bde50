/** Gives swagger-core, and so springdoc, the exact schemas of the model. */
@NullMarked
package dev.aguiwire.schema.internal.swagger;

import org.jspecify.annotations.NullMarked;
