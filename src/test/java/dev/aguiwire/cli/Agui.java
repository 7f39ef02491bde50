package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.cli.Terminal.Attached;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;

/** One run of the command, in this process. */
public final class Agui {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final int status;

  private Agui(InputStream in, Map<String, String> environment, Attached attached, Object[] args) {
    status = Main.run(new Terminal(in, out, err, environment, attached), strings(args));
  }

  /** Runs with these arguments, each turned to a string, and no standard input. */
  public static Agui run(Object... arguments) {
    return pipe(new byte[0], arguments);
  }

  public static Agui pipe(String standardInput, Object... arguments) {
    return pipe(standardInput.getBytes(UTF_8), arguments);
  }

  public static Agui pipe(byte[] standardInput, Object... arguments) {
    return new Agui(new ByteArrayInputStream(standardInput), Map.of(), Attached.NONE, arguments);
  }

  /** Runs as if a person were watching both output streams. */
  static Agui onTerminal(InputStream in, Map<String, String> environment, Object... arguments) {
    return new Agui(in, environment, new Attached(true, true), arguments);
  }

  /** Runs with the caller's streams, for a command that is watched while it runs. */
  public static int runWith(OutputStream out, OutputStream err, Object... arguments) {
    return Main.run(
        new Terminal(InputStream.nullInputStream(), out, err, Map.of(), Attached.NONE),
        strings(arguments));
  }

  public int status() {
    return status;
  }

  public String out() {
    return out.toString(UTF_8);
  }

  public byte[] outBytes() {
    return out.toByteArray();
  }

  public JsonValue json() {
    return JsonValue.parse(out());
  }

  public String err() {
    return err.toString(UTF_8);
  }

  @Override
  public String toString() {
    return "exit " + status + "\n" + out() + err();
  }

  private static String[] strings(Object[] arguments) {
    return Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
  }
}
