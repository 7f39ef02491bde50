/**
 * Free-form JSON as immutable values, with JSON Pointer (RFC 6901) and JSON Patch (RFC 6902).
 *
 * <p>State, metadata and every other place where the protocol allows any JSON hold a {@link
 * dev.aguiwire.json.JsonValue}. A changed copy shares all that the change left alone.
 */
@NullMarked
package dev.aguiwire.json;

import org.jspecify.annotations.NullMarked;
