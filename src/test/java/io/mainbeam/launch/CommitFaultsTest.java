package io.mainbeam.launch;

import static io.mainbeam.launch.CommitScenario.NEW;
import static io.mainbeam.launch.CommitScenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.files.FaultInjector;
import io.mainbeam.files.FaultInjector.Fault;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Metadata;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Variables;
import io.mainbeam.launch.CommitScenario.State;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.Tuning;
import io.mainbeam.plan.rule.Rules;
import io.mainbeam.transform.Binder;
import io.mainbeam.transform.Distribution;
import io.mainbeam.transform.Overrides;
import io.mainbeam.transform.Project;
import io.mainbeam.value.Conventions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails or kills a run with several outputs at every step of its commit. */
class CommitFaultsTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final FileStore FILES = new BeamFiles();

  private final Random random = new Random(SEED);

  @TempDir Path directory;

  private interface Check {
    /** {@code failure} is null if the run succeeded. */
    void verify(CommitScenario scenario, Throwable failure, String description) throws Exception;
  }

  @Test
  void aFailedCommitRestoresTheFilesAndListsWhatIsCommitted() throws Exception {
    injectAtEveryStep(
        List.of(Fault.ERROR, Fault.LOST_RESPONSE),
        (scenario, failure, description) -> {
          State state = scenario.readState();
          State expected = failure == null ? NEW : OLD;
          assertThat(state.files()).as(description).isEqualTo(expected.files());
          if (failure != null && state.rows().equals(NEW.rows())) {
            assertThat(failure.getMessage())
                .as(description)
                .containsPattern("\\(committed: [^;]*loaded[^;]*; not committed: [^;]*log\\.txt");
          } else if (failure != null) {
            assertThat(failure.getMessage()).as(description).doesNotContain("committed");
            assertThat(FILES.match(scenario.root() + "/*/" + FileStore.HIDDEN + "*/*")).isEmpty();
          }
        });
  }

  @Test
  void aKilledCommitIsRejectedAsInputUntilTheNextRunRecoversIt() throws Exception {
    injectAtEveryStep(
        List.of(Fault.CRASH),
        (scenario, failure, description) -> {
          if (scenario.readState().hasMarker()) {
            assertThatThrownBy(() -> FileList.matching(FILES, scenario.root() + "/*/*.txt"))
                .as(description)
                .hasMessageContaining("was interrupted");
          }
          FaultInjector.expireLocks(Path.of(scenario.root()));
          List<String> directories = new ArrayList<>(CommitScenario.DIRECTORIES);
          Collections.shuffle(directories, random);
          for (String name : directories) {
            writeUnrelatedFile(scenario.root() + "/" + name);
          }
          State recovered = scenario.readState();
          assertThat(recovered.hasMarker()).as(description).isFalse();
          // Recovery cannot know of a database commit that no record followed.
          assertThat(recovered)
              .as(description)
              .isIn(OLD, NEW, new State(OLD.files(), NEW.rows(), false));
        });
  }

  private void injectAtEveryStep(List<Fault> faults, Check check) throws Exception {
    TestDatabase database = TestDatabase.create("H2", directory);
    FaultInjector injector;
    int step = 0;
    do {
      Path project = directory.resolve("step" + step);
      CommitScenario scenario = new CommitScenario(FILES, project + "/out", database);
      scenario.writeOldState();
      CaseFile job = scenario.createJob(project);
      Fault fault = faults.get(random.nextInt(faults.size()));
      injector = new FaultInjector(fault, step);
      FileStore faultyFiles = injector.createStore();
      Throwable failure = catchThrowable(() -> run(job, faultyFiles));
      String description = "%s at step %s with seed %s: %s".formatted(fault, step, SEED, failure);
      if (failure == null) {
        assertThat(scenario.readState().rows()).as(description).isEqualTo(NEW.rows());
      } else {
        assertThat(failure).as(description).hasMessageContaining(FaultInjector.MESSAGE);
      }
      CommitScenario.assertOldNewOrMarked(scenario.readState(), description);
      check.verify(scenario, failure, description);
      step++;
    } while (injector.hasFired());
    assertThat(step).as("steps").isGreaterThan(20);
  }

  private void writeUnrelatedFile(String outputDirectory) throws IOException {
    CaseFile job =
        new CaseFile(
            """
            --- read rows: id Integer 0
            1
            --- transform other: TextFileOutput
            <file><name>${OUT}/unrelated.csv</name></file>
            """,
            directory.resolve("unrelated"));
    job.variables.put("OUT", outputDirectory);
    run(job, FILES);
  }

  private void run(CaseFile job, FileStore files) {
    Variables variables = new Variables();
    job.variables.forEach((name, value) -> variables.set(name, value, "the test"));
    Project project =
        new Project(
            variables,
            Metadata.read(files, job.files().get(1)),
            Conventions.ofThisJvm(variables::get),
            files,
            Distribution.COPY);
    Plan plan =
        Binder.bind(PipelineFile.read(files, job.files().get(0)), project, Overrides.NONE).plan();
    try (Execution execution = new Execution(Engine.LOCAL, Tuning.DEFAULT, line -> {})) {
      execution.runWithEffects(
          Rules.apply(plan, Tuning.DEFAULT), Map.of("tempLocation", directory.toString()));
    }
  }
}
