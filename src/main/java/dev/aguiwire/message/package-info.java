/** The messages of a conversation, with their content parts and tool calls. */
@NullMarked
package dev.aguiwire.message;

import org.jspecify.annotations.NullMarked;
