/**
 * What a producer does: say what happens, and have a conforming stream sent.
 *
 * <p>An {@link dev.aguiwire.run.Agent} is given a {@link dev.aguiwire.run.RunWriter}, which makes
 * the ids, keeps the order and ends the run. A {@link dev.aguiwire.run.ChildAgent} runs another
 * agent inside it.
 */
@NullMarked
package dev.aguiwire.run;

import org.jspecify.annotations.NullMarked;
