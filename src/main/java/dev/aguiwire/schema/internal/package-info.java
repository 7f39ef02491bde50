/**
 * The schema of each definition of the model, shared by the generator and the swagger-core
 * converter.
 */
@NullMarked
package dev.aguiwire.schema.internal;

import org.jspecify.annotations.NullMarked;
