/**
 * Calls a user's Jackson mapper. Each class loads only with its own line of Jackson. Not part of
 * the API.
 */
@NullMarked
package dev.aguiwire.json.internal.jackson;

import org.jspecify.annotations.NullMarked;
