/** Passes HTTP between a front end and its agent, and checks and saves what goes by. */
@NullMarked
package dev.aguiwire.proxy;

import org.jspecify.annotations.NullMarked;
