package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the kinds of text that show events in a way that cannot be read back. */
final class OtherFormats {
  private static final int HEAD = 1024;
  private static final Pattern YAML =
      Pattern.compile(
          "(?:(?:[#%].*+|---|[\\w-]++: .++)?+\\R){0,20}?(?:- )?[\\w-]++: *+\\R(?: ++(?:- )?|- )(?!data:)[\\w-]++:\\s");
  private static final Pattern STATUS = Pattern.compile("(?:< )?HTTP/[\\d.]++ (\\d{3})\\b");
  private static final String[][] PRINTED = {
    {
      "['\"]type['\"]: <|'type': ?'",
      "printed Python dictionaries, in single quotes; print json.dumps(event)"
    },
    {
      "type=<|type='|EventType\\.\\w++:",
      "printed Python objects; print event.model_dump_json(by_alias=True, exclude_none=True)"
    },
    {"\\btype: ['\"]", "printed JavaScript objects; print JSON.stringify(event)"},
    {"\\btype: [A-Z]", "events in YAML; save them as JSON"},
    {"Event ?[\\[({]|type=[A-Z]", "objects as a program prints them; print each event as JSON"},
  };

  /** A fence, a prompt, or what curl says of itself. */
  private static final Pattern OF_TERMINAL =
      Pattern.compile(
          "```|\\^C|\\$ |[\\w.-]++@\\S+[$#%]( |$)|PS [A-Z]:|curl: \\(|\\* [A-Z]|[{}] \\[\\d++ bytes data]");

  /** What a logger puts first: a time, a date or a level. */
  private static final Pattern OF_LOG =
      Pattern.compile(
          "\\[?(\\d\\d:\\d\\d:\\d\\d|\\d{4}[-/]\\d\\d[-/]\\d\\d|(?i:trace|debug|info|warn|warning|error)\\b)");

  private final @Nullable String wholeFile;
  private @Nullable String printed;
  private @Nullable String status;

  /** Looks at the start of the text, without moving past it. */
  OtherFormats(Lookahead in) throws IOException {
    if (in.has(0, "<")) {
      wholeFile = "it is HTML or XML, perhaps an error page";
    } else if (YAML.matcher(new String(in.head(HEAD), UTF_8)).lookingAt()) {
      wholeFile =
          "it is YAML, such as a VCR cassette, whose quoting and folding change the text in it; save the response's body by itself";
    } else {
      wholeFile = null;
    }
  }

  /** Says what the file is, if it is one whose lines cannot be taken as they stand. */
  @Nullable String wholeFile() {
    return wholeFile;
  }

  /** Looks at the start of one line. */
  void see(String line) {
    Matcher response = STATUS.matcher(line);
    if (response.lookingAt()) {
      status = response.group(1);
    }
    if (printed == null && EventNames.ANYWHERE.matcher(line).find()) {
      for (int i = 0; printed == null && i < PRINTED.length; i++) {
        printed = Pattern.compile(PRINTED[i][0]).matcher(line).find() ? PRINTED[i][1] : null;
      }
    }
  }

  /** Says why the lines hold no events, if any of them showed it. */
  @Nullable String cause() {
    if (printed != null) {
      return "it holds " + printed + " instead";
    }
    return status != null && status.charAt(0) >= '3' ? errorStatus(status) : null;
  }

  /** Tells whether a line among events is a terminal's or a document's, and holds no event. */
  static boolean isOfTerminal(String line) {
    return OF_TERMINAL.matcher(line).lookingAt() && !line.contains("{\"");
  }

  /** As {@link #isOfTerminal}, for a program's own output, which has its log in it too. */
  static boolean isLogLine(String line) {
    return isOfTerminal(line)
        || (OF_LOG.matcher(line).lookingAt() && !EventNames.AS_TYPE.matcher(line).find());
  }

  static String errorStatus(Object status) {
    return "it is an HTTP response with status " + status + ", so no run was started";
  }
}
