/** The scenarios of {@code agui test endpoint}. */
@NullMarked
package dev.aguiwire.kit.endpoint;

import org.jspecify.annotations.NullMarked;
