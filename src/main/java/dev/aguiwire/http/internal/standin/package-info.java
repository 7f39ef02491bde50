/** Plays recordings in place of an agent. */
@NullMarked
package dev.aguiwire.http.internal.standin;

import org.jspecify.annotations.NullMarked;
