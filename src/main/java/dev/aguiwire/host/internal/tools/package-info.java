/** What becomes of the calls in a model's reply, for the toolbox and the adapters alike. */
@NullMarked
package dev.aguiwire.host.internal.tools;

import org.jspecify.annotations.NullMarked;
