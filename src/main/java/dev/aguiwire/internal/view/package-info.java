/** The page that {@code agui view} writes. */
@NullMarked
package dev.aguiwire.internal.view;

import org.jspecify.annotations.NullMarked;
