/** Calls an endpoint once, to check, replay or save its answer. */
@NullMarked
package dev.aguiwire.http.internal.live;

import org.jspecify.annotations.NullMarked;
