package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.servers.GateTopics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example {@code gate-counts.hpl} against a real broker. */
class KafkaIT {
  private static final long AN_HOUR = TimeUnit.HOURS.toMillis(1);

  private GateTopics topics;

  @BeforeEach
  void createTopics() throws Exception {
    topics = new GateTopics();
  }

  @AfterEach
  void closeClients() {
    topics.close();
  }

  /** Flink is tried below, with faults. */
  @Test
  void windowsOnDirectGiveTheRightTotalsAndCountLateRows() throws Exception {
    // Beam's own copy of Protocol Buffers uses sun.misc.Unsafe, which only this flag allows
    // silently.
    assertThat(assertTotalsAndLateRows("Direct", "--sun-misc-unsafe-memory-access=allow"))
        .doesNotContain("WARNING");
  }

  @Test
  void windowsOnSparkGiveTheRightTotalsAndCountLateRows() throws Exception {
    assertTotalsAndLateRows("Spark");
  }

  /** Returns what the job printed. */
  private String assertTotalsAndLateRows(String engine, String... engineOptions) throws Exception {
    long start = System.currentTimeMillis() - AN_HOUR;
    topics.tap(2000, 7, GateTopics.PARTITIONS, start, 20_000);
    try (Shell.Running job = Shell.submit(engine, engineOptions).with(topics.job(engine)).start()) {
      Shell.until(
          "the job has read all",
          () -> !job.process().isAlive() || topics.received().size() >= topics.expected.size());
      assertThat(job.output())
          .contains("partition 1: a new job starts at offset 0, with 1000 messages waiting");
      assertThat(job.process().isAlive()).as(job.output()).isTrue();
      topics.awaitTotals();
      topics.send(0, start, "{\"gate\": \"late\", \"passengers\": 1}");
      Shell.until(
          "the late row is shown",
          () -> topics.received() != null && job.output().contains("1 late rows dropped"));
      assertThat(topics.received()).isEqualTo(topics.expected);
      Shell.until("the written messages are committed", () -> topics.countCommitted() >= 2000);
      return job.output();
    }
  }

  /**
   * The first job is killed with later windows open. The second reads the messages of those again,
   * and with them a late one of a written window, whose total it must not replace.
   */
  @ParameterizedTest
  @ValueSource(strings = {"Direct", "Flink"})
  void aRestartWithoutStateLosesNoOpenWindowAndReadsAnAddedPartition(String engine)
      throws Exception {
    long past = System.currentTimeMillis() - AN_HOUR;
    topics.tap(1000, 7, GateTopics.PARTITIONS, past, 20_000);
    // A window that no run of this test closes.
    topics.send(0, past + AN_HOUR * 3 / 2, "{\"gate\": \"open\", \"passengers\": 1}");
    topics.received();
    try (Shell.Running first = Shell.submit(engine).with(topics.job(engine)).start()) {
      topics.awaitTotals();
      Shell.until("the written messages are committed", () -> topics.countCommitted() >= 1000);
      topics.send(0, past, "{\"gate\": \"Ø0\", \"passengers\": 1}");
      topics.received();
      cancelOnFlink(engine, first);
    }
    assertThat(topics.countCommitted()).as("the offsets stop at the open window").isEqualTo(1000);

    try (Shell.Running second = Shell.submit(engine).with(topics.job(engine)).start()) {
      Shell.until(
          "the job has started",
          () -> !second.process().isAlive() || second.output().contains("writing to"));
      assertThat(second.output())
          .contains("partition 0: a new job starts at offset 500, with 2 messages waiting");
      topics.addPartition();
      topics.tap(300, 7, GateTopics.PARTITIONS + 1, System.currentTimeMillis() + 1000, 1000);
      topics.awaitTotals();
      cancelOnFlink(engine, second);
    }
  }

  private static void cancelOnFlink(String engine, Shell.Running client)
      throws IOException, InterruptedException {
    if (engine.equals("Flink")) {
      OwnFlink.cancelOnSharedCluster(client.output());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Spark", "Flink"})
  void aBadMessageFailsTheJobAndIsNamed(String engine) throws Exception {
    topics.tap(10, 2, GateTopics.PARTITIONS, System.currentTimeMillis(), 1);
    topics.send(1, System.currentTimeMillis(), "{\"gate\": ");
    topics.received();
    assertThat(Shell.submit(engine).with(topics.job(engine)).run(false))
        .contains("BAD_VALUE in \"Parse\"", "topic " + topics.taps + ", partition 1, offset 5");
  }

  @Test
  void aBrokerThatIsNotThereIsAnError() throws IOException, InterruptedException {
    int closed;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = socket.getLocalPort();
    }
    assertThat(
            Shell.submit("Local")
                .with(topics.job("Local"))
                .with("-p", "KAFKA_BROKER=127.0.0.1:" + closed)
                .run(false))
        .contains("UNREACHABLE in \"Taps\"", "127.0.0.1:" + closed);
  }

  /**
   * No window closes while one partition is empty, so all are still open, with rows in them, at
   * each fault.
   */
  @Test
  void flinkLosesNothingToAKilledWorkerOrASavepoint(@TempDir Path folder) throws Exception {
    OwnFlink flink =
        new OwnFlink(
            20,
            "restart-strategy.type=fixed-delay",
            "restart-strategy.fixed-delay.attempts=20",
            "heartbeat.interval=1000",
            "heartbeat.timeout=15000");
    String[] options = {"--checkpointingInterval=1000", "--tempLocation=" + folder};
    long time = System.currentTimeMillis() - AN_HOUR;
    topics.tap(2000, 7, 1, time, 20_000);
    try (Shell.Running manager = flink.manager().start();
        Shell.Running first = flink.worker().start()) {
      Shell.until("Flink is up", () -> manager.output().contains("Registering TaskManager"));
      String job =
          OwnFlink.parseJobId(
              flink
                  .client("run", "-d", "--class", "MainBeam", Shell.JAR)
                  .with(topics.job("Flink"))
                  .with(options)
                  .run(true));
      Shell.until("the taps are in a checkpoint", () -> completedCheckpoints(flink, job) > 5);
      topics.tap(2000, 7, 1, time, 20_000);
      first.close();
      try (Shell.Running second = flink.worker().start()) {
        long before = completedCheckpoints(flink, job);
        Shell.until(
            "the job has recovered",
            () ->
                second.output().contains("to RUNNING")
                    && completedCheckpoints(flink, job) > before + 2);
        topics.tap(2000, 7, 1, time, 20_000);
        String savepoint =
            flink
                .client("stop", "--savepointPath", folder.resolve("savepoints").toString(), job)
                .run(true)
                .replaceFirst("(?s).*Path: (\\S+).*", "$1");
        assertThat(topics.received()).as("the windows are still open").isEmpty();
        topics.tap(2000, 7, GateTopics.PARTITIONS, time, 20_000);
        flink
            .client("run", "-d", "--fromSavepoint", savepoint, "--class", "MainBeam", Shell.JAR)
            .with(topics.job("Flink"))
            .with(options)
            .run(true);
        topics.awaitTotals();
      }
    }
  }

  private static long completedCheckpoints(OwnFlink flink, String job) throws IOException {
    return Shell.status(flink.address() + "/jobs/" + job + "/checkpoints")
        .at("/counts/completed")
        .asLong();
  }
}
