/** The scenarios of {@code agui test client}, which serve scripted streams to any client. */
@NullMarked
package dev.aguiwire.kit.client;

import org.jspecify.annotations.NullMarked;
