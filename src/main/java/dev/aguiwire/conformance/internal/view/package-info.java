/** The page that {@code agui view} writes. */
@NullMarked
package dev.aguiwire.conformance.internal.view;

import org.jspecify.annotations.NullMarked;
