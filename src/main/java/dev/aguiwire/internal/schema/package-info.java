/**
 * The schema of each definition of the model, shared by the generator and the swagger-core
 * converter.
 */
@NullMarked
package dev.aguiwire.internal.schema;

import org.jspecify.annotations.NullMarked;
