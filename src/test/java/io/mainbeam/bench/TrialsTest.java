package io.mainbeam.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.mainbeam.inspect.RunSummary;
import io.mainbeam.launch.StreamFixtures;
import io.mainbeam.transform.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps {@code bench/transforms.txt} complete and running. */
class TrialsTest {
  @TempDir Path folder;

  @Test
  void everyTransformIsTimed() throws IOException {
    Set<String> types = new TreeSet<>(new Catalog().typeIds());
    types.removeAll(new StreamFixtures().transforms().keySet());
    types.removeIf(TransformBenchmark.UNTIMED.asMatchPredicate());
    assertThat(Trial.all().stream().map(Trial::type))
        .as("entries of bench/transforms.txt")
        .containsAll(types);
  }

  @Test
  void everyTrialHandlesAllRows() throws IOException {
    try (TrialData data = TrialData.write(folder, 20)) {
      assertAll(
          Trial.all().stream()
              .map(trial ->
                  () -> {
                    RunSummary summary =
                        trial.prepare(data, Files.createTempDirectory(folder, "run")).run();
                    assertThat(summary.transforms())
                        .as(trial.toString())
                        .anyMatch(rows ->
                            rows.name().equals("it")
                                && Math.max(rows.in(), rows.out()) >= data.rows());
                  }));
    }
  }
}
