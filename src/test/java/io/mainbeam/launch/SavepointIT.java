package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mainbeam.servers.GateTopics;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/**
 * Restores a savepoint that MainBeam 0.1.0 wrote on Flink 1.20, for {@code gate-counts.hpl} at
 * parallelism 2. It had read the first messages below, and all their windows were open.
 */
class SavepointIT {
  private static final Path SAVEPOINT = Path.of("src/test/resources/state/0.1.0-kafka");
  private static final String STORED_BROKER = "127.0.0.1:19074";
  private static final String STORED_TOPIC = "savepoint-taps";
  private static final long START_MILLIS = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  @Test
  void restoresTheOpenWindowsAndOffsetsOfTheFirstRelease() throws Exception {
    assumeTrue(
        Shell.status(Shell.environment("FLINK_MASTER") + "/overview")
            .path("flink-version")
            .asText()
            .startsWith("1.20"),
        "the savepoint is Flink 1.20's");
    assertThat(Shell.environment("KAFKA_BROKER"))
        .as("the savepoint names its broker")
        .isEqualTo(STORED_BROKER);
    try (GateTopics topics = new GateTopics(STORED_TOPIC)) {
      topics.tap(2000, 7, 1, START_MILLIS, 20_000);
      // These rows can now come only from the savepoint.
      topics.truncateFirstPartition();
      topics.tap(2000, 7, GateTopics.PARTITIONS, START_MILLIS, 20_000);
      String output =
          Shell.submit(
                  "Flink",
                  "-d",
                  "-p",
                  "2",
                  "--fromSavepoint",
                  SAVEPOINT.toAbsolutePath().toString())
              .with(topics.job("Flink"))
              .run(true);
      try {
        topics.awaitTotals();
      } finally {
        OwnFlink.cancelOnSharedCluster(output);
      }
    }
  }
}
