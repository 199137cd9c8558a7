package io.mainbeam.bench;

import static java.util.stream.Collectors.joining;

import io.mainbeam.launch.SparkEvents;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times whole processes side by side, and fails unless all wrote the same rows. */
public final class Benchmark {
  private final Map<String, String> options =
      new HashMap<>(
          Map.of(
              "rows", "1000,20000000",
              "seed", "7",
              "repeat", "1",
              "heap", "",
              "hop-jar", "",
              "workloads", Workload.all().stream().map(Workload::name).collect(joining(",")),
              "contenders", "spark,flink,java,spark-sql,duckdb"));
  private final Path work;
  private final Path data;

  /** The lines of a folder's files; in their order only where the workload defines one. */
  record Digest(long lines, long sum) {}

  private Benchmark() throws IOException {
    work = Files.createDirectories(Path.of("target/bench").toAbsolutePath());
    data = work.resolve("data");
  }

  public static void main(String[] arguments)
      throws IOException, InterruptedException, SQLException {
    Benchmark benchmark = new Benchmark();
    String usage =
        """
        bench/run [--rows=1000,20000000] [--seed=7] [--repeat=1] [--heap=SIZE] [--hop-jar=PATH]
                  [--workloads=%s]
                  [--contenders=spark,flink,java,spark-sql,duckdb]
        spark, flink, java, direct and cluster are MainBeam. cluster is Spark with two workers, and also
        shows each stage's tasks and the bytes shuffled. beam is hand-written Beam. --hop-jar adds Hop's
        own launcher, from its fat jar.\
        """
            .formatted(benchmark.options.get("workloads"));
    for (String argument : arguments) {
      String[] option = argument.replaceFirst("^--", "").split("=", 2);
      if (option.length < 2 || benchmark.options.replace(option[0], option[1]) == null) {
        System.out.println(usage);
        System.exit(argument.equals("--help") ? 0 : 1);
      }
    }
    for (String rows : benchmark.list("rows")) {
      benchmark.run(Integer.parseInt(rows));
    }
  }

  private void run(int rows) throws IOException, InterruptedException, SQLException {
    delete(data);
    TableMaker tables = new TableMaker(data, rows, Long.parseLong(options.get("seed")));
    Contenders commands = new Contenders(work, options.get("hop-jar"), options.get("heap"));
    List<String> contenders = new ArrayList<>(list("contenders"));
    if (!options.get("hop-jar").isEmpty() && !contenders.contains("hop")) {
      contenders.add("hop");
    }
    System.out.printf(
        "%n%,d rows: seconds, median of %s%n%n| workload | %s | rows written |%n|%s%n",
        rows,
        options.get("repeat"),
        String.join(" | ", contenders),
        "---|".repeat(contenders.size() + 2));
    List<List<Double>> ratios =
        contenders.stream().<List<Double>>map(name -> new ArrayList<>()).toList();
    for (Workload workload : list("workloads").stream().map(Workload::named).toList()) {
      for (Table table : workload.tables()) {
        tables.provide(table);
      }
      double[][] times = new double[contenders.size()][Integer.parseInt(options.get("repeat"))];
      Digest written = race(workload, contenders, commands, times);
      System.out.printf("| %s |", workload.name());
      for (int i = 0; i < times.length; i++) {
        double median = median(times[i]);
        double ratio = median / median(times[0]);
        if (median > 0) {
          ratios.get(i).add(ratio);
          System.out.printf(" %.1f%s", median, i == 0 ? "" : " (%.2fx)".formatted(ratio));
        }
        if (contenders.get(i).equals("cluster")) {
          SparkEvents events = SparkEvents.in(commands.events());
          System.out.printf(
              "; tasks %s on %s executors; %.2f bytes a row",
              events.busyTasks(),
              events.executors().size(),
              (double) events.shuffledBytes() / rows);
        }
        System.out.print(" |");
      }
      System.out.printf(" %,d |%n", written.lines());
    }
    System.out.printf("| geometric mean, against %s |", contenders.get(0));
    ratios.forEach(all ->
        System.out.printf(
            " %.2fx |",
            Math.exp(all.stream().mapToDouble(Math::log).average().orElse(Double.NaN))));
    System.out.println(" |");
    delete(data);
  }

  /**
   * Fills in the times. Contenders take turns, so that a slow minute does not fall on one of them.
   */
  private Digest race(
      Workload workload, List<String> contenders, Contenders commands, double[][] times)
      throws IOException, InterruptedException {
    Map<String, Digest> digests = new LinkedHashMap<>();
    Path out = work.resolve("out");
    for (int round = 0; round < times[0].length; round++) {
      for (int i = 0; i < times.length; i++) {
        if (Contenders.canRun(contenders.get(i), workload)) {
          delete(out);
          warm(workload);
          times[i][round] = time(commands.command(contenders.get(i), workload, data, out), work);
          if (round == 0) {
            digests.put(contenders.get(i), digest(out, workload.isOrdered()));
          }
          if (new HashSet<>(digests.values()).size() > 1) {
            throw new IllegalStateException(
                "the rows of " + workload.name() + " differ: " + digests);
          }
        }
      }
    }
    delete(out);
    return digests.get(contenders.get(0));
  }

  /**
   * Reads the input, so that no contender has to bring it into the system's cache for the others.
   */
  private void warm(Workload workload) throws IOException {
    for (Table table : workload.tables()) {
      for (Path file : below(data.resolve(table.location()))) {
        if (Files.isRegularFile(file)) {
          Files.copy(file, OutputStream.nullOutputStream());
        }
      }
    }
  }

  static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }

  private List<String> list(String option) {
    return List.of(options.get(option).split(",", -1));
  }

  static double time(List<String> command, Path work) throws IOException, InterruptedException {
    File log = work.resolve("last.log").toFile();
    long start = System.nanoTime();
    int status =
        new ProcessBuilder(command)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start()
            .waitFor();
    if (status != 0) {
      throw new IllegalStateException(String.join(" ", command) + " failed; see " + log);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  static Digest digest(Path folder, boolean ordered) throws IOException {
    long lines = 0;
    long sum = 0;
    long line = 0;
    byte[] chunk = new byte[1 << 16];
    for (Path file : below(folder)) {
      if (Files.isRegularFile(file)
          && !folder.relativize(file).toString().matches("(.*/)?[._].*")) {
        try (InputStream in = Files.newInputStream(file)) {
          for (int count = in.read(chunk); count > 0; count = in.read(chunk)) {
            for (int at = 0; at < count; at++) {
              line = Long.rotateLeft((line ^ chunk[at]) * 0x9E3779B97F4A7C15L, 29);
              if (chunk[at] == '\n') {
                sum = (ordered ? 31 * sum : sum) + line;
                line = 0;
                lines++;
              }
            }
          }
        }
      }
    }
    return new Digest(lines, sum + line);
  }

  static void delete(Path folder) throws IOException {
    for (Path file :
        Files.exists(folder)
            ? below(folder).stream().sorted(Comparator.reverseOrder()).toList()
            : List.<Path>of()) {
      Files.delete(file);
    }
  }

  private static List<Path> below(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
