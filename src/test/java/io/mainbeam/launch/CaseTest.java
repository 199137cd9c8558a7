package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every {@code .case} file. */
class CaseTest {
  static final Tuning TINY = new Tuning(2, 16, 32, 64, 0, false);
  static final Tuning TINY_WITH_RULES = new Tuning(3, 16, 48, 512, 1 << 20, true);
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .filter(file ->
              file.toString().endsWith(".case")
                  && file.toString().contains(System.getProperty("case", "")))
          .sorted()
          .map(file ->
              DynamicTest.dynamicTest(
                  CASES.relativize(file).toString(),
                  () -> {
                    check(file, "Direct", Tuning.DEFAULT);
                    check(file, "Local", TINY);
                    check(file, "Local", TINY_WITH_RULES);
                  }))
          .toList();
    }
  }

  private void check(Path file, String engine, Tuning tuning) throws IOException {
    Path project = Files.createTempDirectory(folder, "case");
    CaseFile job = new CaseFile(Files.readString(file), project);
    String label = CASES.relativize(file) + " with " + tuning;
    assertThat(job.errors.size() + job.expected.size() + job.expectedFiles.size())
        .as(label + " expects nothing")
        .isPositive();
    check(job, project, engine, tuning, label);
  }

  static void check(CaseFile job, Path project, String engine, Tuning tuning, String label)
      throws IOException {
    Launcher launcher = new Launcher(job.request(engine, tuning), line -> {});
    if (!job.errors.isEmpty()) {
      assertThatThrownBy(launcher::run, label)
          .isInstanceOf(MainBeamException.class)
          .hasMessageContainingAll(job.errors.toArray(String[]::new));
      assertThat(job.published()).as(label).isEmpty();
      return;
    }

    if (job.plan != null && tuning.equals(Tuning.DEFAULT)) {
      assertThat(launcher.explain().replaceAll("(?<=\\S) {2,}", "  "))
          .as(label)
          .isEqualTo(job.plan.replaceAll("(?<=\\S) {2,}", "  "));
    }
    assertThat(assertDoesNotThrow(launcher::run, label).notes()).as(label).containsAll(job.notes);
    job.assertExpected(label);
  }
}
