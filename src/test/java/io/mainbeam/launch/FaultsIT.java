package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * After any fault there are exactly the right rows, or a failure and no file under a final name.
 */
class FaultsIT {
  private static final int ROWS = 400_000;
  private static final List<String> STEPS = List.of("read", "shuffle", "write");

  @TempDir Path folder;

  /**
   * Reverses some numbers through a grouping and a sort. The process that meets the middle row in a
   * step kills itself, once.
   */
  private CaseFile job(List<String> fatalSteps, String beforeWriting) throws IOException {
    BiFunction<String, String, String> trap =
        (step, field) ->
            """
            --- transform %s: JavaFilter
            <condition><![CDATA[!(%s && %s.longValue() == %s && new java.io.File("%s").createNewFile()
              && new ProcessBuilder(new String[] {"kill", "-KILL", "" + java.lang.management.ManagementFactory.getRuntimeMXBean().getPid()}).start().waitFor() > -1)]]></condition>
            """
                .formatted(step, fatalSteps.contains(step), field, ROWS / 2, folder.resolve(step));
    return new CaseFile(
        "--- read numbers: id Integer 0\n"
            + lines(id -> id + "")
            + trap.apply("read", "id")
            + "--- transform group: MemoryGroupBy\n"
            + "<group><field><name>id</name></field></group><fields><field><aggregate>copies</aggregate><subject>id</subject><type>COUNT_ANY</type></field></fields>\n"
            + trap.apply("shuffle", "id")
            + "--- transform sort: SortRows\n"
            + "<fields><field><name>id</name><ascending>N</ascending></field></fields>\n"
            + "--- transform number: Sequence\n"
            + "<valuename>n</valuename><use_counter>Y</use_counter><start_at>1</start_at><increment_by>1</increment_by><max_value>999999999</max_value>\n"
            + trap.apply("write", "n")
            + beforeWriting
            + "--- transform result: TextFileOutput\n"
            + "<separator>;</separator><format>UNIX</format><file><name>${OUT}/result.txt</name></file>\n"
            + "--- expect-file result.txt\n"
            + lines(n -> (ROWS + 1 - n) + ";1;" + n),
        folder);
  }

  private static String lines(IntFunction<String> line) {
    return IntStream.rangeClosed(1, ROWS).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  private void assertOnlyTheResult(CaseFile job, List<String> killedIn) throws IOException {
    assertThat(
            Files.readString(job.out().resolve("result.txt"))
                .equals(job.expectedFiles.get("result.txt")))
        .as("the rows are right")
        .isTrue();
    assertThat(job.out().toFile().list()).containsExactly("result.txt");
    assertThat(folder.toFile().list()).containsAll(killedIn);
  }

  @Test
  void sparkOutlivesKilledExecutorsWhileItSpeculates() throws IOException, InterruptedException {
    CaseFile job = job(STEPS, "");
    job.submit(
            "Spark",
            "--conf",
            "spark.executor.cores=1",
            "--conf",
            "spark.speculation=true",
            "--conf",
            "spark.speculation.quantile=0.1",
            "--conf",
            "spark.speculation.multiplier=1",
            "--conf",
            "spark.speculation.efficiency.enabled=false")
        .run(true);
    assertOnlyTheResult(job, STEPS);
  }

  @Test
  void flinkOutlivesKilledTaskManagers() throws Exception {
    CaseFile job = job(STEPS, "");
    OwnFlink flink = restartingFlink(30);
    flink.runReplacingWorkers(
        job.on(flink.client("run", "--class", "MainBeam", Shell.JAR), "Flink"));
    assertOnlyTheResult(job, STEPS);
  }

  @Test
  void aKilledDriverPublishesNothingAndTheNextRunCleansUp()
      throws IOException, InterruptedException {
    CaseFile job = job(List.of("write"), "");
    job.submit("Local").with("--targetParallelism=1").run(false);
    assertThat(job.published()).isEmpty();
    assertThat(job.out()).isNotEmptyDirectory();
    job.submit("Local").run(true);
    assertOnlyTheResult(job, List.of("write"));
  }

  /**
   * The JVM treats the signal of a plain kill as it does Ctrl-C, which a background shell ignores.
   */
  @ParameterizedTest
  @ValueSource(strings = {"Local", "Direct", "Spark"})
  void anInterruptedRunLeavesNothing(String engine) throws Exception {
    CaseFile job =
        job(
            List.of(),
            "--- transform slow: Delay\n<timeout>1</timeout><scaletime>milliseconds</scaletime>\n");
    try (Shell.Running run = job.submit(engine).start()) {
      Shell.until("a part is being written", () -> job.out().toFile().exists());
      run.process().destroy();
      run.await(false);
    }
    assertThat(job.out()).isEmptyDirectory();
  }

  private static OwnFlink restartingFlink(int portOffset) {
    return new OwnFlink(
        portOffset,
        "restart-strategy.type=fixed-delay",
        "restart-strategy.fixed-delay.attempts=30",
        "restart-strategy.fixed-delay.delay=2s",
        "heartbeat.interval=1000",
        "heartbeat.timeout=15000");
  }

  /** A limit on the size of files fails a write as a full disk does. */
  @Test
  void aFullDiskIsNamedAndLeavesNothing() throws IOException, InterruptedException {
    CaseFile job = job(List.of(), "");
    assertThat(
            job.on(Shell.of("prlimit", "--fsize=5000000", "java", "-jar", Shell.JAR), "Local")
                .run(false))
        .contains("FILE_ACCESS in \"result\"", "File too large");
    assertThat(job.out()).isEmptyDirectory();
  }

  @Test
  void aReadOnlyFolderIsNamed() throws IOException, InterruptedException {
    CaseFile job = job(List.of(), "");
    Files.createDirectory(
        job.out(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-xr-xr-x")));
    Shell java =
        System.getProperty("user.name").equals("root")
            ? Shell.of("setpriv", "--bounding-set=-dac_override", "java")
            : Shell.of("java");
    assertThat(job.on(java.with("-jar", Shell.JAR), "Local").run(false))
        .contains("FILE_ACCESS in \"result\"", "Permission denied");
  }
}
