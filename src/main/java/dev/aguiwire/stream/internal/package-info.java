/**
 * The engine that joins the stages, for the consumer's pipeline and the checker.
 *
 * <p>Every stage reports to a sink of findings and then recovers, so that one fault gives one
 * finding. Whether to go on after a finding is the caller's choice.
 */
@NullMarked
package dev.aguiwire.stream.internal;

import org.jspecify.annotations.NullMarked;
