/**
 * The mapping between an event's JSON form and AG-UI's protobuf messages. It needs the optional
 * protobuf-java dependency. Not part of the public API.
 */
@NullMarked
package dev.aguiwire.codec.internal.protobuf;

import org.jspecify.annotations.NullMarked;
