/** Live status, folded from the events of a stream. */
@NullMarked
package dev.aguiwire.host.internal.status;

import org.jspecify.annotations.NullMarked;
