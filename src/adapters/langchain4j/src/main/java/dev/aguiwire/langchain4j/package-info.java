/** AG-UI for LangChain4j; see {@link dev.aguiwire.langchain4j.LangChain4j}. */
@NullMarked
package dev.aguiwire.langchain4j;

import org.jspecify.annotations.NullMarked;
