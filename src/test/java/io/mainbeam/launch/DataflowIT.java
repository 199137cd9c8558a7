package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mainbeam.beam.BeamFiles;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.servers.CloudStorageStub;
import io.mainbeam.servers.DataflowStub;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Submits to stubs of Cloud Storage and of Dataflow's API. Nothing here shows that Google accepts
 * or runs the job.
 */
class DataflowIT {
  private static final String PROJECT = "gs://bucket/project";

  private CloudStorageStub storage;

  @BeforeEach
  void uploadTheProject() throws IOException {
    storage = new CloudStorageStub();
    Example.copyProject(new BeamFiles(storage.options()), PROJECT);
  }

  @AfterEach
  void stop() {
    storage.close();
  }

  private Shell onStubs(Shell command, DataflowStub dataflow) {
    return command.withOptions(storage.options()).with("--dataflowEndpoint=" + dataflow.url());
  }

  private Shell script(DataflowStub dataflow) {
    return onStubs(
        Shell.of("examples/dataflow-run.sh", "harbour-data", "europe-west1", PROJECT), dataflow);
  }

  @Test
  void aJobIsStagedSubmittedAndFollowed() throws Exception {
    try (DataflowStub dataflow = new DataflowStub("")) {
      assertThat(script(dataflow).with("--workerMachineType=e2-standard-4").run(true))
          .contains(
              "Submitted the Dataflow job " + DataflowStub.JOB_ID,
              "/dataflow/jobs/europe-west1/" + DataflowStub.JOB_ID + "?project=harbour-data",
              "Finished");
      JsonNode job = dataflow.job();
      assertThat(job.path("name").asText()).isEqualTo("ferry-delays");
      assertThat(job.path("type").asText()).isEqualTo("JOB_TYPE_BATCH");
      assertThat(job.at("/environment/workerPools/0/machineType").asText())
          .isEqualTo("e2-standard-4");
      assertThat(job.at("/environment/workerPools/0/workerHarnessContainerImage").asText())
          .as("the image of the SDK in the jar, which may be newer than the runner")
          .endsWith(
              "/beam-java%s-batch:%s"
                  .formatted(
                      Runtime.version().feature(), ReleaseInfo.getReleaseInfo().getSdkVersion()));
      assertThat(job.at("/environment/sdkPipelineOptions/options/maxNumWorkers").asInt())
          .isEqualTo(4);
      assertThat(job.findValues("user_name").stream().map(name -> name.path("value").asText()))
          .contains("Sailings", "Routes", "Publish");
      List<String> staged =
          job.at("/environment/workerPools/0/packages").findValuesAsText("location");
      assertThat(staged).hasSize(1);
      assertThat(storage.objects.get(staged.get(0).replaceFirst(".*bucket/", "")))
          .hasSize((int) Files.size(Path.of(Shell.JAR)));
      assertStagesLoadFromTheJarAlone(job);
    }
  }

  private static void assertStagesLoadFromTheJarAlone(JsonNode job) throws Exception {
    List<String> loaded = new ArrayList<>();
    ClassLoader tests = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader jar =
        new URLClassLoader(
            new URL[] {Path.of(Shell.JAR).toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(jar);
      for (JsonNode step : job.path("steps")) {
        if (step.path("kind").asText().equals("ParallelDo")) {
          Object bytes =
              jar.loadClass("org.apache.beam.sdk.util.StringUtils")
                  .getMethod("jsonStringToByteArray", String.class)
                  .invoke(null, step.at("/properties/serialized_fn/value").asText());
          Object info =
              jar.loadClass("org.apache.beam.sdk.util.SerializableUtils")
                  .getMethod("deserializeFromByteArray", byte[].class, String.class)
                  .invoke(null, bytes, "a step");
          loaded.add(info.getClass().getMethod("getDoFn").invoke(info).getClass().getSimpleName());
        }
      }
    } finally {
      Thread.currentThread().setContextClassLoader(tests);
    }
    assertThat(loaded).contains("StageFn", "PublishFn");
  }

  @Test
  void aFailedJobFailsWithTheWorkersMessage() throws IOException, InterruptedException {
    MainBeamException cause =
        new MainBeamException(BAD_VALUE, "\"plenty\" is no Integer")
            .at(new Place("ferry-delays.hpl", 7, "Sailings", "BeamInput"));
    try (DataflowStub dataflow =
        new DataflowStub("Error message from worker: " + cause + "\n\tat somewhere")) {
      assertThat(script(dataflow).run(false)).endsWith(cause.getMessage() + "\n");
    }
  }

  @Test
  void aFlexTemplatesLauncherGetsItsTemplate() throws IOException, InterruptedException {
    try (DataflowStub dataflow = new DataflowStub("")) {
      onStubs(
              Shell.of(
                  "java",
                  "-cp",
                  Shell.JAR,
                  "org.apache.hop.beam.run.MainBeam",
                  "--runner=DataflowRunner",
                  "--project=harbour-data",
                  "--region=europe-west1",
                  "--jobName=from-a-template",
                  "--labels={\"goog-dataflow-provided-template-type\":\"flex\"}",
                  "--serviceAccount=worker@example.com",
                  "--templateLocation=gs://bucket/launch/job_object",
                  "--stagingLocation=gs://bucket/staging",
                  "--tempLocation=gs://bucket/temp",
                  "--HopPipelinePath=" + PROJECT + "/ferry-delays.hpl",
                  "--HopMetadataPath=" + PROJECT + "/hop-metadata.json",
                  "--HopRunConfigurationName=Dataflow",
                  "--HopConfigFile=" + PROJECT + "/environment.json",
                  "-p",
                  "OUTPUT_FOLDER=gs://bucket/out"),
              dataflow)
          .run(true);
      assertThat(
              new ObjectMapper()
                  .readTree(storage.objects.get("launch/job_object"))
                  .path("name")
                  .asText())
          .isEqualTo("from-a-template");
      assertThat(dataflow.job()).isNull();
    }
  }
}
