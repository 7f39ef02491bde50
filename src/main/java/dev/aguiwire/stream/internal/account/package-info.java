/**
 * The one account of a stream: what is open, which calls wait, who owns each id, and which
 * interrupts stand. It judges nothing.
 */
@NullMarked
package dev.aguiwire.stream.internal.account;

import org.jspecify.annotations.NullMarked;
