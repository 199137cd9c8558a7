package io.mainbeam.bench;

import static java.util.stream.Collectors.joining;

import io.mainbeam.launch.CaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The command lines that the benchmark times. */
final class Contenders {
  static final List<String> ALL =
      List.of("spark", "flink", "java", "direct", "cluster", "spark-sql", "duckdb", "beam", "hop");
  static final String JAR = Path.of("target/mainbeam.jar").toAbsolutePath().toString();

  private final Path work;
  private final String hopJar;
  private final String heap;
  private final String baselines;

  /** An empty {@code heap} leaves each workload its own. */
  Contenders(Path work, String hopJar, String heap) {
    this.work = work;
    this.hopJar = hopJar;
    this.heap = heap;
    baselines = packBaselines(work);
  }

  /** Returns the path of a jar with the hand-written jobs. */
  static String packBaselines(Path work) {
    String jar = work.resolve("baselines.jar").toString();
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            jar,
            "-C",
            "target/test-classes",
            "io/mainbeam/bench",
            "-C",
            "target/test-classes",
            "io/mainbeam/servers");
    return jar;
  }

  static boolean canRun(String contender, Workload workload) {
    return switch (contender) {
      case "beam", "hop" -> Workload.CLASSIC.contains(workload);
      // Its query uses Spark's own functions.
      case "duckdb" -> !workload.tables().contains(Table.PAYMENTS);
      default -> true;
    };
  }

  /** Where {@code cluster} leaves Spark's event log. */
  Path events() {
    return work.resolve("events");
  }

  List<String> command(String contender, Workload workload, Path data, Path out)
      throws IOException {
    List<String> files = files(workload);
    Path environment =
        Files.writeString(
            work.resolve("environment.json"),
            Map.of("DATA", data, "OUT", out, "SCRATCH", work, "FAT_JAR", hopJar).entrySet().stream()
                .map(variable ->
                    "{\"name\": \"%s\", \"value\": \"%s\"}"
                        .formatted(variable.getKey(), variable.getValue()))
                .collect(joining(", ", "{\"variables\": [", "]}")));
    Function<String, List<String>> job =
        configuration -> concat(files, List.of(configuration, environment.toString()));
    List<String> baseline = List.of(workload.name(), data.toString(), out.toString());
    String memory = heap.isEmpty() ? workload.heap() : heap;
    return switch (contender) {
      case "spark" -> sparkSubmit(memory, job.apply("Spark"), "--class", "MainBeam", JAR);
      case "flink" ->
          concat(
              List.of(
                  System.getenv("FLINK_HOME") + "/bin/flink", "run", "--class", "MainBeam", JAR),
              job.apply("Flink"));
      case "java" -> concat(List.of("java", "-Xmx1g", "-jar", JAR), job.apply("Local"));
      case "direct" -> concat(List.of("java", "-Xmx" + memory, "-jar", JAR), job.apply("Direct"));
      case "cluster" -> concat(onCluster(), job.apply("Spark"));
      case "spark-sql" ->
          sparkSubmit(memory, baseline, "--class", SparkSqlJob.class.getName(), baselines);
      case "duckdb" ->
          concat(
              List.of(
                  "java", "-cp", System.getProperty("java.class.path"), DuckDbJob.class.getName()),
              baseline);
      case "beam" ->
          sparkSubmit(
              memory, baseline, "--jars", JAR, "--class", "io.mainbeam.bench.BeamJob", baselines);
      case "hop" ->
          sparkSubmit(
              memory, job.apply("Spark"), "--class", "org.apache.hop.beam.run.MainBeam", hopJar);
      default -> throw new IllegalArgumentException("the contenders are " + ALL);
    };
  }

  static List<String> sparkSubmit(String heap, List<String> arguments, String... options) {
    return concat(concat(submitTo("local[2]", heap), List.of(options)), arguments);
  }

  private List<String> onCluster() throws IOException {
    Benchmark.delete(events());
    return concat(
        submitTo(System.getenv("SPARK_MASTER"), "1g"),
        List.of(
            "--executor-memory",
            "2g",
            "--conf",
            "spark.eventLog.enabled=true",
            "--conf",
            "spark.eventLog.dir=" + Files.createDirectories(events()),
            "--class",
            "MainBeam",
            JAR));
  }

  private static List<String> submitTo(String master, String heap) {
    return List.of(
        System.getenv("SPARK_HOME") + "/bin/spark-submit",
        "--master",
        master,
        "--driver-memory",
        heap,
        "--conf",
        "spark.ui.enabled=false");
  }

  /** The pipeline and its metadata. */
  private List<String> files(Workload workload) throws IOException {
    if (workload.sections().isEmpty()) {
      Path folder = Path.of("bench").toAbsolutePath();
      return List.of(
          folder.resolve(workload.name() + ".hpl").toString(),
          folder.resolve("metadata.json").toString());
    }
    return new CaseFile(workload.sections(), Files.createDirectories(work.resolve(workload.name())))
        .files();
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
