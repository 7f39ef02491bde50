/**
 * JSON Schema and OpenAPI documents, generated from the records. Start at {@link
 * dev.aguiwire.schema.Schemas}.
 */
@NullMarked
package dev.aguiwire.schema;

import org.jspecify.annotations.NullMarked;
