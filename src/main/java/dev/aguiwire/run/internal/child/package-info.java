/** Child agents: running one, relaying its events into the parent's stream, and checkpoints. */
@NullMarked
package dev.aguiwire.run.internal.child;

import org.jspecify.annotations.NullMarked;
