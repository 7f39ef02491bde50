/**
 * Typed ids, so that one kind cannot be passed for another. Each wraps any string: real producers
 * do not all send UUIDs.
 */
@NullMarked
package dev.aguiwire.id;

import org.jspecify.annotations.NullMarked;
