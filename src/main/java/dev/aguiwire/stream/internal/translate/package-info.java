/**
 * Brings events and inputs to one version of the protocol: upgrades, strips and downgrades them.
 */
@NullMarked
package dev.aguiwire.stream.internal.translate;

import org.jspecify.annotations.NullMarked;
