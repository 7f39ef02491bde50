package dev.aguiwire.cli;

import dev.aguiwire.stream.Rule;

/** Reads a rule's id from the command line, and lists the ids for shell completion. */
final class RuleIds extends Choices<Rule> {
  RuleIds() {
    super(Rule::of, Rule::all, Rule::id);
  }
}
