/** What all packages share: the protocol version and the base of our exceptions. */
@NullMarked
package dev.aguiwire;

import org.jspecify.annotations.NullMarked;
