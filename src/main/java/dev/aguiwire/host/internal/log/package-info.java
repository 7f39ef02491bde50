/** The run log: its stores, and how runs are written to them and read back. */
@NullMarked
package dev.aguiwire.host.internal.log;

import org.jspecify.annotations.NullMarked;
