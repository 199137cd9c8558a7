package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.METADATA_NOT_FOUND;
import static io.mainbeam.error.ErrorCode.TEST_FAILED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the Hop unit tests of a pipeline, or of all under a folder. */
public final class UnitTests {
  /**
   * With {@code ran} false, the problem is an error and not a difference. It is empty for a pass.
   */
  record Result(String test, String pipeline, Duration time, boolean ran, String problem) {}

  private UnitTests() {}

  /** Tells the listener of each test as it ends. */
  public static Outcome run(
      Workbench bench,
      String path,
      @Nullable String only,
      @Nullable String junitFile,
      Consumer<String> listener) {
    ReportFile report =
        junitFile == null
            ? null
            : new ReportFile(bench.files(), "--junit", junitFile, JunitReport.SIGNATURE);
    if (report != null) {
      report.checkReplaceable();
    }
    List<Result> results = new ArrayList<>();
    select(bench, path, only)
        .forEach((test, pipeline) -> {
          Result result = runOne(bench, test, pipeline);
          results.add(result);
          listener.accept(
              result.problem().isEmpty()
                  ? "PASS  " + test.name()
                  : (result.ran() ? "FAIL  " : "ERROR ")
                      + test.name()
                      + "\n"
                      + result.problem().indent(6).stripTrailing());
        });
    if (report != null) {
      report.write(JunitReport.of(results));
    }
    long failed = results.stream().filter(result -> !result.problem().isEmpty()).count();
    return new Outcome(
        "%s of %s tests passed\n".formatted(results.size() - failed, results.size()),
        failed == 0
            ? null
            : new MainBeamException(
                TEST_FAILED, "%s of %s tests did not pass".formatted(failed, results.size())));
  }

  private static Result runOne(Workbench bench, UnitTest test, String pipeline) {
    long start = System.nanoTime();
    boolean ran = true;
    String problem;
    try {
      problem = TestRun.differences(bench, test, pipeline);
    } catch (MainBeamException e) {
      ran = false;
      problem = e.getMessage();
    }
    return new Result(
        test.name(),
        FileStore.nameOf(pipeline),
        Duration.ofNanos(System.nanoTime() - start),
        ran,
        problem);
  }

  private static Map<UnitTest, String> select(Workbench bench, String path, @Nullable String only) {
    String target = ReportFile.canonicalize(bench.files(), path);
    String folder = Pipelines.isOne(path) ? FileStore.folderOf(target) : FileStore.join(target, "");
    Map<UnitTest, String> tests = new LinkedHashMap<>();
    for (UnitTest test : bench.metadata().all(UnitTest.TYPE, UnitTest.class)) {
      String pipeline =
          ReportFile.canonicalize(bench.files(), test.pipelinePath(bench.variables(), folder));
      if (Pipelines.isOne(path) ? pipeline.equals(target) : pipeline.startsWith(folder)) {
        tests.put(test, pipeline);
      }
    }
    if (tests.isEmpty()) {
      throw new MainBeamException(METADATA_NOT_FOUND, "the metadata has no unit test for " + path)
          .withFix(
              "set HOP_UNIT_TESTS_FOLDER to the folder that the tests' pipeline paths start from");
    }
    List<String> names = tests.keySet().stream().map(UnitTest::name).toList();
    if (only != null && !names.contains(only)) {
      throw new MainBeamException(
              METADATA_NOT_FOUND,
              "%s has no unit test called %s".formatted(path, MainBeamException.quote(only)))
          .withFix("use one of " + MainBeamException.quoteAll(names));
    }
    tests.keySet().removeIf(test -> only != null && !test.name().equals(only));
    return tests;
  }
}
