/** The benchmark. {@link dev.aguiwire.bench.Main} runs it and prints the table. */
@NullMarked
package dev.aguiwire.bench;

import org.jspecify.annotations.NullMarked;
