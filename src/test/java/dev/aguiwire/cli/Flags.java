package dev.aguiwire.cli;

import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The commands and flags that scripts can depend on. */
public final class Flags {
  private Flags() {}

  /** Returns one line for each command, and one for each name of each of its flags. */
  public static Stream<String> all() {
    return withSubcommands(Commands.parser(null))
        .map(CommandLine::getCommandSpec)
        .flatMap(Flags::of);
  }

  private static Stream<CommandLine> withSubcommands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(Flags::withSubcommands));
  }

  private static Stream<String> of(CommandSpec command) {
    String name = command.qualifiedName();
    return Stream.concat(
        Stream.of(name),
        command.options().stream()
            .flatMap(
                option ->
                    Stream.of(option.names())
                        .map(
                            flag ->
                                name + " " + flag + (option.arity().min() > 0 ? " VALUE" : ""))));
  }
}
