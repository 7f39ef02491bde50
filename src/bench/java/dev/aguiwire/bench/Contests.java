package dev.aguiwire.bench;

import static dev.aguiwire.bench.Codecs.COMMUNITY;
import static dev.aguiwire.bench.Codecs.DATABIND;
import static dev.aguiwire.bench.Codecs.FASTJSON;
import static dev.aguiwire.bench.Codecs.OURS;
import static dev.aguiwire.bench.Codecs.TOKEN_SCAN;

import dev.aguiwire.bench.Contest.Goal;
import dev.aguiwire.bench.Contest.Goal.Kind;
import dev.aguiwire.bench.Contest.Table;
import dev.aguiwire.bench.Contest.Tasks;
import java.util.ArrayList;
import java.util.List;

/** Every contest of the benchmark. */
final class Contests {
  static final String CLIENT = "@ag-ui/client";
  private static final String JAVA_VERSION = "java -version";

  private Contests() {}

  static List<Contest> all() {
    List<Contest> all = new ArrayList<>();
    all.add(
        speed(
            "decode-typical",
            List.of(OURS, COMMUNITY, FASTJSON, DATABIND, TOKEN_SCAN),
            who -> CodecTasks.decodeStream(who, Workload.typical()),
            new Goal(Kind.BYTES, OURS, 300),
            new Goal(Kind.SLOWER, COMMUNITY, 4),
            new Goal(Kind.SLOWER, FASTJSON, 1)));
    all.add(
        speed(
            "encode-typical",
            List.of(OURS, COMMUNITY, FASTJSON, DATABIND),
            who -> CodecTasks.encodeStream(who, Workload.typical()),
            new Goal(Kind.BYTES, OURS, 200),
            new Goal(Kind.SLOWER, COMMUNITY, 3),
            new Goal(Kind.SLOWER, FASTJSON, 1)));
    all.add(databind("decode-awkward", 2, who -> CodecTasks.decodeStream(who, Workload.awkward())));
    all.add(databind("encode-awkward", 2, who -> CodecTasks.encodeStream(who, Workload.awkward())));
    all.add(databind("decode-real", 2, who -> CodecTasks.decodeStream(who, Workload.real())));
    all.add(databind("encode-real", 2, who -> CodecTasks.encodeStream(who, Workload.real())));
    all.add(databind("decode-unusual", 1, who -> CodecTasks.decodeStream(who, Workload.unusual())));
    all.add(databind("decode-single", 1.5, who -> CodecTasks.decodeEach(who, Workload.typical())));
    all.add(databind("encode-single", 1.5, who -> CodecTasks.encodeEach(who, Workload.typical())));
    all.add(
        speed(
            "consume",
            List.of(OURS, CLIENT),
            who ->
                who.equals(OURS)
                    ? ConsumerTasks.pipeline()
                    : ConsumerTasks.officialClient(Workload::typical),
            new Goal(Kind.SLOWER, CLIENT, 40)));
    all.add(check("check-archive", 40, Workload::typical));
    all.add(check("check-interleaved", 50, Workload::interleaved));
    all.add(
        speed(
            "check-start",
            List.of(OURS, JAVA_VERSION),
            who -> who.equals(OURS) ? CommandTasks.checkSmallFile() : CommandTasks.javaVersion(),
            new Goal(Kind.WITHIN, JAVA_VERSION, 10)));
    all.addAll(GrowthTasks.contests());
    all.addAll(WriterTasks.contests());
    all.addAll(BackgroundTasks.contests());
    return all;
  }

  static Contest named(String name) {
    return all().stream().filter(contest -> contest.name().equals(name)).findFirst().orElseThrow();
  }

  private static Contest speed(String name, List<String> contenders, Tasks tasks, Goal... goals) {
    return new Contest(name, Table.SPEED, 250, contenders, tasks, List.of(goals));
  }

  private static Contest check(String name, double times, Workload.Mix mix) {
    return speed(
        name,
        List.of(OURS, CLIENT),
        who ->
            who.equals(OURS) ? CommandTasks.checkArchive(mix) : ConsumerTasks.officialClient(mix),
        new Goal(Kind.SLOWER, CLIENT, times));
  }

  private static Contest databind(String name, double times, Tasks tasks) {
    return speed(name, List.of(OURS, DATABIND), tasks, new Goal(Kind.SLOWER, DATABIND, times));
  }
}
