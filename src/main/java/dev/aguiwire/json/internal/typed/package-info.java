/** Reads and updates JSON as a user's own class. Not part of the API. */
@NullMarked
package dev.aguiwire.json.internal.typed;

import org.jspecify.annotations.NullMarked;
