package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.files.FileStore;
import io.mainbeam.launch.CommitScenario.State;
import io.mainbeam.servers.CloudStorageStub;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Interrupts the commit of one job again and again on a real engine, which retries it. The files
 * are on a stub of Cloud Storage, which rejects the n-th change of the n-th attempt. At one seeded
 * step, or with {@code -DkillAtEveryStep=true} at all, it kills the committing worker instead.
 */
class CommitFaultsIT {
  private static final int MAX_ATTEMPTS = 100;
  private static final int MIN_ATTEMPTS = 20;
  private static final long SEED = Long.getLong("seed", 1);

  private final int killedStep = 1 + new Random(SEED).nextInt(MIN_ATTEMPTS);
  private final List<State> statesBetweenAttempts = new CopyOnWriteArrayList<>();
  private final List<Exception> stubFailures = new CopyOnWriteArrayList<>();
  private final Set<String> seenLocks = new HashSet<>();
  private final List<String> rejectedChanges = new ArrayList<>();
  private CloudStorageStub stub;
  private CommitScenario scenario;
  private String lockName = "";
  private int attempt;
  private int step;
  private int killCount;

  @TempDir Path directory;

  @BeforeEach
  void writeOldState() throws IOException, SQLException {
    stub = new CloudStorageStub();
    scenario =
        new CommitScenario(
            new BeamFiles(stub.options()),
            "gs://bucket/out",
            TestDatabase.create("POSTGRESQL", directory));
    scenario.writeOldState();
    stub.filterChanges(this::allowChange);
  }

  @AfterEach
  void stopStub() {
    stub.close();
  }

  @Test
  void onSpark() throws Exception {
    scenario
        .createJob(directory)
        .submit(
            "Spark",
            "--conf",
            "spark.task.maxFailures=" + MAX_ATTEMPTS,
            "--conf",
            "spark.stage.maxConsecutiveAttempts=" + MAX_ATTEMPTS)
        .withOptions(stub.options())
        .run(true);
    assertCommittedOnce();
  }

  @Test
  void onFlink() throws Exception {
    OwnFlink flink =
        new OwnFlink(
            34,
            "restart-strategy.type=fixed-delay",
            "restart-strategy.fixed-delay.attempts=" + 10 * MAX_ATTEMPTS,
            "restart-strategy.fixed-delay.delay=100ms",
            "heartbeat.interval=1000",
            "heartbeat.timeout=15000");
    flink.runReplacingWorkers(
        scenario
            .createJob(directory)
            .on(flink.client("run", "--class", "MainBeam", Shell.JAR), "Flink")
            .withOptions(stub.options()));
    assertCommittedOnce();
  }

  private synchronized boolean allowChange(String key) {
    String name = FileStore.nameOf(key);
    if (name.startsWith(FileStore.HIDDEN + "lock-")) {
      if (seenLocks.add(name)) {
        lockName = name;
        attempt++;
        step = 0;
        recordState();
      }
      // Renewals come at any time, and a lock that stays would delay the retry by its lease.
      return true;
    }
    if (attempt == 0 || ++step != attempt) {
      return true;
    }
    if (step == killedStep || Boolean.getBoolean("killAtEveryStep")) {
      // The name of a lock ends with the pid of its holder, a worker of the test's own cluster.
      ProcessHandle worker =
          ProcessHandle.of(Long.parseLong(lockName.substring(lockName.lastIndexOf('_') + 1)))
              .orElseThrow();
      worker.destroyForcibly();
      worker.onExit().join();
      killCount++;
    }
    rejectedChanges.add(step + ": " + key);
    return false;
  }

  private void recordState() {
    try {
      statesBetweenAttempts.add(scenario.readState());
    } catch (IOException | SQLException e) {
      stubFailures.add(e);
    }
  }

  private synchronized void assertCommittedOnce() throws IOException, SQLException {
    assertThat(stubFailures).isEmpty();
    assertThat(attempt)
        .as("attempts; rejected changes: %s", rejectedChanges)
        .isGreaterThan(MIN_ATTEMPTS);
    assertThat(killCount).as("killed workers").isPositive();
    for (int index = 0; index < statesBetweenAttempts.size(); index++) {
      CommitScenario.assertOldNewOrMarked(
          statesBetweenAttempts.get(index), "after attempt %s with seed %s".formatted(index, SEED));
    }
    assertThat(statesBetweenAttempts).anyMatch(State::hasMarker);
    State state = scenario.readState();
    assertThat(state.files()).isEqualTo(CommitScenario.NEW.files());
    assertThat(state.rows()).isEqualTo(CommitScenario.NEW.rows());
  }
}
