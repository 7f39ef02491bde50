/**
 * The {@code agui} command. Each subcommand is a thin class over the library, listed in {@code
 * Commands}. The module does not export this package.
 */
@NullMarked
package dev.aguiwire.cli;

import org.jspecify.annotations.NullMarked;
