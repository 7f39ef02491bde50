/**
 * Events and other protocol records as bytes: JSON, Server-Sent Events, JSON Lines and protobuf.
 *
 * <p>{@link dev.aguiwire.codec.AgUiJson} reads and writes one document. {@link
 * dev.aguiwire.codec.EventReader} and {@link dev.aguiwire.codec.EventWriter} work on byte streams,
 * and {@link dev.aguiwire.codec.EventDecoder} and {@link dev.aguiwire.codec.EventEncoder} serve
 * code that must not block. All of them check the shape of each event; none checks their order.
 */
@NullMarked
package dev.aguiwire.codec;

import org.jspecify.annotations.NullMarked;
