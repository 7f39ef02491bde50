/** AG-UI for Spring AI; see {@link dev.aguiwire.springai.SpringAi}. */
@NullMarked
package dev.aguiwire.springai;

import org.jspecify.annotations.NullMarked;
