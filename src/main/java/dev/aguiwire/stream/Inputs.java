package dev.aguiwire.stream;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.Warnings;
import dev.aguiwire.stream.internal.rules.NextInputRules;
import dev.aguiwire.stream.internal.translate.Downgrades;
import dev.aguiwire.stream.internal.translate.InputEnforcer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Enforces one run input, on its way out of a consumer or into a producer. */
final class Inputs {
  private final EngineOptions options;
  private final Consumer<? super Finding> warnings;
  private final List<Finding> faults = new ArrayList<>();
  private int warned;

  Inputs(EngineOptions options, Consumer<? super Finding> warnings) {
    this.options = options;
    this.warnings = warnings;
  }

  RunAgentInput outgoing(RunAgentInput given, Peer peer) {
    RunAgentInput input =
        given
            .withMessages(NextInputRules.sendable(given.messages()))
            .withProtocolVersion(peer.readsVersion ? options.protocol().value() : null);
    if (UnknownMaterial.isIn(input, options.protocol())) {
      input =
          enforce(
              InputEnforcer.upgradeQuietly(Unbinder.toJson(input)),
              Rule.OUTGOING_INPUT_ENFORCED,
              Rule.OUTGOING_INPUT_ENFORCED);
    }
    if (!peer.readsSubagents) {
      input = Downgrades.withoutSubagents(input);
    }
    return peer.readsParts ? input : Downgrades.withoutParts(input, this::warn);
  }

  RunAgentInput incoming(JsonValue body) {
    RunAgentInput input = enforce(body, Rule.INPUT_MALFORMED_REFUSED, Rule.INPUT_UNKNOWN_TOLERATED);
    String declared = input.protocolVersion();
    if (declared != null
        && ProtocolVersion.parse(declared)
            .filter(version -> version.compareTo(options.protocol()) <= 0)
            .isEmpty()) {
      String message =
          "the input declares version "
              + quote(declared)
              + ", and is read as "
              + options.protocol();
      warn(Findings.tolerated(Rule.INPUT_UNKNOWN_TOLERATED, "/protocolVersion", message));
    }
    return input;
  }

  private RunAgentInput enforce(JsonValue json, Rule ofFault, Rule ofWarning) {
    RunAgentInput input =
        InputEnforcer.enforce(
            json,
            options,
            finding -> {
              if (!finding.failsConsumer()) {
                if (!Warnings.isNullState(finding)) {
                  warn(finding.withRule(ofWarning));
                }
              } else if (faults.isEmpty() || faults.size() < options.limits().maxFindings()) {
                faults.add(finding.withRule(ofFault).withSeverity(Severity.ERROR));
              }
            });
    if (input == null || !faults.isEmpty()) {
      throw new InvalidInputException(faults);
    }
    return input;
  }

  private void warn(Finding finding) {
    if (warned++ < options.limits().maxFindings()) {
      warnings.accept(finding.withSeverity(Severity.WARNING));
    }
  }
}
