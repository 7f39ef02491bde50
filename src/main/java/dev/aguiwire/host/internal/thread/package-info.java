/** How a host continues a thread, holds its interrupts, and starts and stops its runs. */
@NullMarked
package dev.aguiwire.host.internal.thread;

import org.jspecify.annotations.NullMarked;
