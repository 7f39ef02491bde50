package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command without its launcher, in the locale that containers default to. */
@EnabledOnOs(OS.LINUX)
class LocaleIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"\"$name\"", "--input \"$name\" -"})
  void aNameThatTheLocaleCannotSpellIsExplained(String arguments) throws Exception {
    // The shell spells the name, since this JVM may be in the same locale.
    String script =
        "name=$(printf '%s/Zo\\303\\253.sse' \"$1\"); : >\"$name\"; LC_ALL=C \"$2\" -cp \"$3\" "
            + Main.class.getName()
            + " check "
            + arguments
            + " </dev/null; status=$?; rm \"$name\"; exit $status";
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                "sh",
                "-c",
                script,
                "sh",
                folder.toString(),
                java,
                System.getProperty("java.class.path"))
            .redirectErrorStream(true)
            .start();

    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isEqualTo(2);
    assertThat(output).contains("not ASCII", "locale", "LC_ALL=C.UTF-8");
  }
}
