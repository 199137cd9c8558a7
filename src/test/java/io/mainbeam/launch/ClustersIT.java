package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mainbeam.beam.BeamFiles;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Submits the shaded jar to standalone Spark and Flink. */
class ClustersIT {
  @TempDir Path folder;

  private static int finishedJobs(String engine) throws IOException {
    int sparkPort = URI.create(Shell.environment("SPARK_MASTER")).getPort();
    JsonNode status =
        Shell.status(
            engine.equals("Spark")
                ? "127.0.0.1:" + (sparkPort + 1) + "/json/"
                : Shell.environment("FLINK_MASTER") + "/overview");
    return status.path("completedapps").size() + status.path("jobs-finished").asInt();
  }

  @Test
  void theExampleScriptRunsOnSpark() throws IOException, InterruptedException {
    runExampleScript("Spark", "examples/spark-submit.sh");
  }

  @Test
  void theExampleScriptRunsOnFlink() throws IOException, InterruptedException {
    runExampleScript("Flink", "examples/flink-run.sh");
  }

  private void runExampleScript(String engine, String script)
      throws IOException, InterruptedException {
    int before = finishedJobs(engine);
    Path out = folder.resolve("my output");
    assertThat(
            Shell.of(script, out.toString())
                .withEnvironment("LEAST_MINUTES", "10")
                .run(true)
                .replaceAll(" +", " "))
        .contains("Late only 200 23 0");
    Example.assertWritten(out, Example.AT_LEAST_10);
    assertThat(finishedJobs(engine)).isEqualTo(before + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Spark", "Flink"})
  void theSubmitCommandsMasterWinsAndBeamKnowsEveryOption(String engine)
      throws IOException, InterruptedException {
    ObjectNode metadata = (ObjectNode) new ObjectMapper().readTree(new File(Example.METADATA));
    metadata.set(
        "pipeline-run-configuration",
        new ObjectMapper().readTree(new File("src/test/resources/every-option.json")));
    Path file = Files.writeString(folder.resolve("metadata.json"), metadata.toString());
    int before = finishedJobs(engine);
    Shell.submit(engine)
        .with(
            Example.PIPELINE,
            file.toString(),
            engine,
            Example.ENVIRONMENT,
            "-p",
            "OUTPUT_FOLDER=" + folder.resolve("out"),
            "-p",
            "SCRATCH=" + folder)
        .run(true);
    Example.assertWritten(folder.resolve("out"), Example.AT_LEAST_2);
    assertThat(finishedJobs(engine)).isEqualTo(before + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Spark", "Flink"})
  void aBadValueOnAWorkerFailsTheRunAndPublishesNothing(String engine)
      throws IOException, InterruptedException {
    Example.copyData(new BeamFiles(), folder.toString(), Example.BAD_LINE);
    Path out = Files.createDirectory(folder.resolve("out"));
    String output =
        Shell.submit(engine)
            .with(
                Example.PIPELINE,
                Example.METADATA,
                engine,
                "-p",
                "INPUT_FOLDER=" + folder,
                "-p",
                "OUTPUT_FOLDER=" + out)
            .run(false);
    assertThat(output.substring(output.lastIndexOf("ferry-delays.hpl:")))
        .contains(Example.BAD_LINE_ERROR)
        .doesNotContain("\tat ");
    assertThat(out).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "Spark, graph/diamond",
    "Flink, graph/diamond",
    "Spark, graph/empty-input",
    "Flink, graph/empty-input"
  })
  void casesGiveTheSameRowsOnTheCluster(String engine, String name)
      throws IOException, InterruptedException {
    runCase(engine, Files.readString(Path.of("src/test/resources/cases", name + ".case")));
  }

  /** The jar holds its own copies of these libraries, and each engine brings others. */
  @ParameterizedTest
  @ValueSource(strings = {"Spark", "Flink"})
  void readsAvroParquetAndExcel(String engine) throws IOException, InterruptedException {
    runCase(engine, BinaryFormats.createCase(folder));
  }

  @Test
  void binaryFormatsPrintNoJvmWarning() throws IOException, InterruptedException {
    CaseFile job = new CaseFile(BinaryFormats.createCase(folder), folder);
    assertThat(job.submit("Local").run(true)).doesNotContainIgnoringCase("warn", "log4j", "slf4j");
    job.assertExpected("Local");
  }

  @Test
  void sparkOnAnUnsupportedJavaIsRejectedByName() throws IOException, InterruptedException {
    String output =
        Shell.submit("Spark")
            .with(
                Example.PIPELINE,
                Example.METADATA,
                "Spark",
                Example.ENVIRONMENT,
                "-p",
                "OUTPUT_FOLDER=" + folder)
            .withEnvironment("SPARK_CONF_DIR", folder.toString())
            .withEnvironment("JAVA_HOME", System.getProperty("java.home"))
            .run(false);
    assertThat(output)
        .contains(
            "WRONG_ENGINE", "found Java " + Runtime.version().feature(), "needs Java 17 or 21");
  }

  /** The input is large enough for several tasks. */
  @ParameterizedTest
  @CsvSource({"Spark, 3", "Flink, 4"})
  void aRandomPipelineKeepsItsOrderOnTheCluster(String engine, int seed)
      throws IOException, InterruptedException {
    runCase(engine, RandomPipelinesTest.draw(new Random(seed), 400_000));
  }

  @Test
  void everyStageOfAJoinAGroupingAndASortIsSpread() throws IOException, InterruptedException {
    String numbers =
        IntStream.range(0, 500_000).mapToObj(number -> number + "\n").collect(joining());
    CaseFile job =
        new CaseFile(
            """
            --- read left: a Integer 0
            %1$s--- read right: b Integer 0
            %1$s--- transform join: MergeJoin
            <join_type>FULL OUTER</join_type><transform1>left</transform1><transform2>right</transform2><keys_1><key>a</key></keys_1><keys_2><key>b</key></keys_2>
            --- transform group: MemoryGroupBy
            <group><field><name>b</name></field></group>
            --- transform sort: SortRows
            <fields><field><name>b</name><ascending>Y</ascending></field></fields>
            --- hops
            left -> join -> group -> sort -> sorted
            right -> join
            --- expect-in-order sorted
            %1$s\
            """
                .formatted(numbers),
            folder);
    Path log = Files.createDirectory(folder.resolve("events"));
    job.submit(
            "Spark",
            "--conf",
            "spark.executor.cores=1",
            "--conf",
            "spark.eventLog.enabled=true",
            "--conf",
            "spark.eventLog.dir=" + log)
        .run(true);

    assertThat(job.written("sorted").equals(job.expected.get("sorted")))
        .as("the rows are right")
        .isTrue();
    List<Integer> tasks = SparkEvents.in(log).busyTasks();
    assertThat(tasks.subList(0, tasks.size() - 1))
        .as("all stages but the one that publishes")
        .hasSizeGreaterThan(3)
        .allMatch(count -> count > 1);
  }

  private void runCase(String engine, String text) throws IOException, InterruptedException {
    CaseFile job = new CaseFile(text, folder);
    job.submit(engine).run(true);
    job.assertExpected(engine);
  }

  @Test
  void theBenchmarksContendersAgree() throws IOException, InterruptedException {
    assertThat(
            Shell.of(
                    "java",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "io.mainbeam.bench.Benchmark",
                    "--rows=100000",
                    "--contenders=spark-sql,java",
                    "--workloads=derive,join,running-total,quoted-csv,masks,switch")
                .run(true))
        .contains("geometric mean");
  }
}
