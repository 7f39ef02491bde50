package dev.aguiwire.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code agui} command. */
public final class Main {
  private Main() {}

  /** Runs the command, and exits with 0, 1 (a recording is at fault) or 2 (it could not run). */
  public static void main(String[] arguments) {
    // picocli would otherwise load the SQL, time and Groovy classes that it can convert to.
    System.setProperty(
        "picocli.converters.excludes", "java\\.sql\\..*,java\\.time\\.(?!Duration).*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(run(Terminal.ofProcess(), arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    try {
      try {
        return dispatch(terminal, arguments);
      } finally {
        terminal.out().flush();
      }
    } catch (ParameterException e) {
      explain(terminal, e);
      return ExitStatus.TROUBLE;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      IOException output = terminal.outputFailure();
      if (output == null) {
        terminal.fail(Failures.describe(e), e);
        return Failures.status(e);
      }
      // A reader that has seen enough, such as `head`, is nothing to complain of.
      if (!String.valueOf(output.getMessage()).contains("pipe")) {
        terminal.fail("cannot write to standard output: " + Failures.describe(output), output);
      }
      return ExitStatus.TROUBLE;
    }
  }

  private static int dispatch(Terminal terminal, String[] given) throws IOException {
    if (given.length > 0 && given[0].equals("check")) {
      CheckCommand everyday = CheckCommand.ofEveryday(List.of(given).subList(1, given.length));
      if (everyday != null) {
        return everyday.execute(terminal);
      }
    }
    String[] arguments = withHelpAsOption(given);
    CommandLine root = Commands.parser(arguments.length == 0 ? null : arguments[0]);
    List<CommandLine> matched = root.parseArgs(arguments).asCommandLineList();
    CommandLine command = matched.get(matched.size() - 1);
    if (root.isVersionHelpRequested()) {
      String version = Main.class.getPackage().getImplementationVersion();
      terminal.println("agui " + Objects.requireNonNullElse(version, "(not packaged)"));
      return ExitStatus.OK;
    }
    if (root.isUsageHelpRequested() || command.isUsageHelpRequested()) {
      terminal.print(command.getUsageMessage(terminal.colour() ? Ansi.ON : Ansi.OFF));
      return ExitStatus.OK;
    }
    if (command.getCommandSpec().userObject() instanceof Subcommand subcommand) {
      warnOfRepeatedFiles(command, terminal);
      return subcommand.execute(terminal);
    }
    root.getUsageMessage(Ansi.OFF).lines().forEach(terminal::note);
    return ExitStatus.TROUBLE;
  }

  /** Someone who names two files for one option expects both to count. */
  private static void warnOfRepeatedFiles(CommandLine command, Terminal terminal) {
    for (OptionSpec option : command.getCommandSpec().options()) {
      List<String> values = option.originalStringValues();
      if (option.type() == Path.class && new HashSet<>(values).size() > 1) {
        terminal.note(
            "agui: warning: "
                + option.longestName()
                + " is given more than once; only the last counts: "
                + values.get(values.size() - 1));
      }
    }
  }

  /** Reads {@code agui help check} as {@code agui check --help}. */
  private static String[] withHelpAsOption(String[] arguments) {
    if (arguments.length == 0 || !arguments[0].equals("help")) {
      return arguments;
    }
    String[] moved = Arrays.copyOfRange(arguments, 1, arguments.length + 1);
    moved[moved.length - 1] = "--help";
    return moved;
  }

  private static void explain(Terminal terminal, ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    // picocli lists an enum's constants by their Java names.
    String message =
        Pattern.compile("(\\[[A-Z, ]+]) \\(case-insensitive\\)")
            .matcher(String.valueOf(mistake.getMessage()))
            .replaceAll(choices -> choices.group(1).toLowerCase(Locale.ROOT));
    if (message.contains(InvalidPathException.class.getName()) && mistake.getValue() != null) {
      message = Failures.describe(new InvalidPathException(mistake.getValue(), "not a file name"));
    } else if (mistake instanceof UnmatchedArgumentException unmatched) {
      if (command.getParent() == null && !unmatched.isUnknownOption()) {
        message = "Unknown command: '" + unmatched.getUnmatched().get(0) + "'";
      }
      if (!unmatched.getSuggestions().isEmpty()) {
        message += ". Did you mean " + unmatched.getSuggestions().get(0) + "?";
      }
    }
    terminal.note("agui: " + message);
    terminal.note("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
  }
}
