package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.beam.BeamFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to start a job on Flink in which nobody waits for it. */
class FlinkModesIT {
  @TempDir Path folder;

  private String[] example() {
    return new String[] {
      Example.PIPELINE,
      Example.METADATA,
      "Flink",
      Example.ENVIRONMENT,
      "-p",
      "OUTPUT_FOLDER=" + folder.resolve("out")
    };
  }

  @Test
  void aDetachedJobPublishesByItself() throws Exception {
    String output = Shell.submit("Flink", "-d").with(example()).run(true);
    assertThat(output).contains("Submitted \"ferry-delays\"");
    String job = OwnFlink.parseJobId(output);
    Shell.until(
        "the job ends",
        () ->
            Shell.status(Shell.environment("FLINK_MASTER") + "/jobs/" + job)
                    .path("end-time")
                    .asLong()
                > 0);
    Example.assertWritten(folder.resolve("out"), Example.AT_LEAST_2);
  }

  @Test
  void applicationModeRunsAJob() throws IOException, InterruptedException {
    runApplication(true, example());
    Example.assertWritten(folder.resolve("out"), Example.AT_LEAST_2);
  }

  @Test
  void applicationModeFailsWithOurMessage() throws IOException, InterruptedException {
    Example.copyData(new BeamFiles(), folder.toString(), Example.BAD_LINE);
    assertThat(
            runApplication(
                false,
                Example.PIPELINE,
                Example.METADATA,
                "Flink",
                "-p",
                "INPUT_FOLDER=" + folder,
                "-p",
                "OUTPUT_FOLDER=" + folder.resolve("out")))
        .contains(Example.BAD_LINE_ERROR);
  }

  private static String runApplication(boolean succeeds, String... arguments)
      throws IOException, InterruptedException {
    OwnFlink flink = new OwnFlink(10);
    try (Shell.Running worker = flink.worker().start()) {
      assertThat(worker.process().isAlive()).isTrue();
      return flink
          .application()
          .with(
              "--jars",
              Path.of(Shell.JAR).toAbsolutePath().toString(),
              "--job-classname",
              "MainBeam")
          .with(arguments)
          .run(succeeds);
    }
  }
}
