package dev.aguiwire.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The list of subcommands, and the parser that is built from it. */
final class Commands {
  private static final Map<String, Class<? extends Subcommand>> TABLE = new LinkedHashMap<>();

  static {
    // In the order of the help page.
    TABLE.put("check", CheckCommand.class);
    TABLE.put("replay", ReplayCommand.class);
    TABLE.put("convert", ConvertCommand.class);
    TABLE.put("repair", RepairCommand.class);
    TABLE.put("diff", DiffCommand.class);
    TABLE.put("redact", RedactCommand.class);
    TABLE.put("test", TestCommand.class);
    TABLE.put("rules", RulesCommand.class);
    TABLE.put("schema", SchemaCommand.class);
    TABLE.put("view", ViewCommand.class);
    TABLE.put("record", RecordCommand.class);
    TABLE.put("serve", ServeCommand.class);
    TABLE.put("proxy", ProxyCommand.class);
    TABLE.put("completion", CompletionCommand.class);
  }

  private Commands() {}

  /**
   * Returns a parser that knows only the named subcommand, because describing each one to picocli
   * is much of the start-up time; for any other name, one that knows them all.
   */
  static CommandLine parser(@Nullable String name) {
    CommandLine root = new CommandLine(rootSpec());
    for (Map.Entry<String, Class<? extends Subcommand>> entry : TABLE.entrySet()) {
      if (entry.getKey().equals(name) || !TABLE.containsKey(name)) {
        root.addSubcommand(entry.getKey(), subcommand(entry.getValue()));
      }
    }
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setSeparator("=");
  }

  private static CommandLine subcommand(Class<? extends Subcommand> type) {
    return described(new CommandLine(type));
  }

  private static CommandLine described(CommandLine command) {
    command.getSubcommands().values().forEach(Commands::described);
    CommandSpec spec = command.getCommandSpec();
    for (CommandSpec mixin : spec.mixins().values()) {
      if (mixin.userObject() instanceof LimitOptions limits) {
        limits.addTo(spec);
      }
    }
    spec.addOption(helpOption());
    spec.usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .descriptionHeading("%n")
        .commandListHeading("%nCommands:%n")
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n");
    return command;
  }

  private static CommandSpec rootSpec() {
    CommandSpec spec = CommandSpec.create().name("agui");
    spec.addOption(helpOption());
    spec.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    spec.usageMessage()
        .customSynopsis("agui COMMAND [OPTIONS] [SOURCE...]")
        .description("%nChecks, replays, converts and repairs AG-UI streams.%n")
        .commandListHeading("%nCommands:%n")
        .footer(
            "%nExamples:",
            "  agui check run.sse                  report every fault in a recording",
            "  agui check --as consumer captures/  would a client get through each of these?",
            "  agui replay run.sse                 print the conversation and the state",
            "  agui repair run.sse > fixed.sse     fix the faults that can be fixed",
            "  agui check --help                   the options of one command",
            "%nExit status: 0 done; 1 a recording is at fault; 2 the command could not run.");
    return spec;
  }

  private static OptionSpec helpOption() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .order(999)
        .description("Print this help.")
        .build();
  }
}
