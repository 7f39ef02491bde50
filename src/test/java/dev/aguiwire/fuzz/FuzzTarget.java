package dev.aguiwire.fuzz;

import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A fuzzer with its seeds, and the program that runs one under Jazzer. */
public record FuzzTarget(
    String name, Class<?> type, Consumer<byte[]> check, Supplier<List<byte[]>> seeds) {

  static final List<FuzzTarget> ALL =
      List.of(
          new FuzzTarget("sse", SseFuzzer.class, SseFuzzer::fuzzerTestOneInput, Seeds::recordings),
          new FuzzTarget(
              "recording",
              RecordingFuzzer.class,
              RecordingFuzzer::fuzzerTestOneInput,
              Seeds::recordings),
          new FuzzTarget(
              "unwrap", UnwrapFuzzer.class, UnwrapFuzzer::fuzzerTestOneInput, UnwrapFuzzer::seeds),
          new FuzzTarget(
              "protobuf",
              ProtobufFuzzer.class,
              ProtobufFuzzer::fuzzerTestOneInput,
              Seeds::protobufEvents),
          new FuzzTarget(
              "binder", BinderFuzzer.class, BinderFuzzer::fuzzerTestOneInput, Seeds::jsonEvents),
          new FuzzTarget(
              "deltas", DeltasFuzzer.class, DeltasFuzzer::fuzzerTestOneInput, DeltasFuzzer::seeds),
          new FuzzTarget(
              "patch", PatchFuzzer.class, PatchFuzzer::fuzzerTestOneInput, Seeds::patches),
          new FuzzTarget(
              "checker",
              CheckerFuzzer.class,
              CheckerFuzzer::fuzzerTestOneInput,
              Seeds::recordingsAndFixtures),
          new FuzzTarget(
              "sequence",
              SequenceFuzzer.class,
              SequenceFuzzer::fuzzerTestOneInput,
              SequenceFuzzer::seeds));

  /** Takes a target's name or {@code all}, the seconds for each, and any options for Jazzer. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<FuzzTarget> chosen =
        ALL.stream().filter(t -> List.of("all", t.name).contains(arguments[0])).toList();
    if (chosen.isEmpty()) {
      throw new IllegalArgumentException(
          "choose all or one of " + ALL.stream().map(FuzzTarget::name).toList());
    }
    List<String> options = List.of(arguments).subList(2, arguments.length);
    for (FuzzTarget target : chosen) {
      int status = target.fuzz(Integer.parseInt(arguments[1]), options);
      if (status != 0) {
        System.exit(status);
      }
    }
  }

  private int fuzz(int seconds, List<String> options) throws IOException, InterruptedException {
    Path folder = Path.of("target", "fuzz", name);
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    List<byte[]> inputs = seeds.get();
    for (int i = 0; i < inputs.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), inputs.get(i));
    }
    ProcessBuilder jazzer =
        Programs.java(
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:-OmitStackTraceInFastThrow",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + type.getName(),
            "--instrumentation_includes=dev.aguiwire.**",
            "--reproducer_path=" + folder,
            "-artifact_prefix=" + folder + "/",
            "-max_total_time=" + seconds,
            "-max_len=4096",
            "-timeout=30",
            "-print_final_stats=1",
            corpus.toString());
    jazzer.command().addAll(options);
    return jazzer.inheritIO().start().waitFor();
  }
}
