/** A model that answers as it is told, behind OpenAI's Chat Completions API. */
@NullMarked
package dev.aguiwire.kit.model;

import org.jspecify.annotations.NullMarked;
