/** The events of a run. In every record null means absent, and is never turned into a default. */
@NullMarked
package dev.aguiwire.event;

import org.jspecify.annotations.NullMarked;
