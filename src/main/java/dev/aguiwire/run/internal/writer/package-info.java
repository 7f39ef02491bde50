/** What is behind a run writer: the state of a run and of its agents, and delivery to the sink. */
@NullMarked
package dev.aguiwire.run.internal.writer;

import org.jspecify.annotations.NullMarked;
