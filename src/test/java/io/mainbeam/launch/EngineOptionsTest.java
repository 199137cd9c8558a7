package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.mainbeam.hop.RunConfiguration;
import io.mainbeam.hop.Variables;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineOptionsTest {
  private static Map<String, String> translate(
      String engine, String key, String value, Map<String, String> overrides) {
    Variables variables = new Variables();
    variables.set("N", "7", "test");
    RunConfiguration configuration =
        new RunConfiguration(
            "Mine",
            List.of(),
            Map.of(
                "Beam" + engine + "PipelineEngine",
                JsonNodeFactory.instance.objectNode().put(key, value)));
    return EngineOptions.translate(
        Engine.of(configuration), configuration, "2 Big Jobs", variables, overrides);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          Direct, number_of_workers,        ${N},   targetParallelism,     7
          Direct, userAgent,                Hop,    jobName,               hop-2-big-jobs
          Spark,  sparkBundleSize,          1.5m,   bundleSize,            1500000
          Spark,  sparkMaxRecordsPerBatch,  1e3,    maxRecordsPerBatch,    1000
          Spark,  sparkBatchIntervalMillis, soon,   batchIntervalMillis,
          Spark,  sparkReadTimePercentage,  25,     readTimePercentage,    0.25
          Spark,  sparkStorageLevel,        '',     storageLevel,          MEMORY_AND_DISK
          Spark,  sparkEnableSparkMetricSinks, true, enableSparkMetricSinks, true
          Flink,  flinkParallelism,         0,      parallelism,
          Flink,  flinkNumberOfExecutionRetries, 0, numberOfExecutionRetries, 0
          Flink,  flinkDisableMetrics,      y,      disableMetrics,        false
          Flink,  flinkObjectReuse,         yes,    objectReuse,           false
          Flink,  flinkExecutionModeForBatch, '',   executionModeForBatch, BATCH_FORCED
          """)
  void translatesAsHopDoes(
      String engine, String key, String value, String option, String expected) {
    assertThat(translate(engine, key, value, Map.of()).get(option)).isEqualTo(expected);
  }

  @Test
  void dataflowNamesAllThatIsMissing() {
    assertThatThrownBy(() -> translate("DataFlow", "gcpStagingLocation", "/staging", Map.of()))
        .hasMessageContainingAll("gcpProjectId", "gcpRegion", "tempLocation", "gcpStagingLocation");
  }

  @ParameterizedTest
  @CsvSource({
    "gcpServiceAccount, me, serviceAccount",
    "gcpZone, b, workerZone",
    "gcpAutoScalingAlgorithm, NONE, autoscalingAlgorithm",
    "gcpInitialNumberOfWorkers, 0, numWorkers",
    "gcpMaximumNumberOfWorkers, 9, maxNumWorkers",
    "gcpWorkerMachineType, e2, workerMachineType",
    "gcpWorkerDiskType, ssd, workerDiskType",
    "gcpDiskSizeGb, 30, diskSizeGb",
    "gcpNetwork, own, network",
    "gcpSubnetwork, part, subnetwork",
    "gcpUsingPublicIps, true, usePublicIps",
    "gcpDataflowServiceOptions, 'a,b', dataflowServiceOptions",
    "gcpAppName, Mine, appName"
  })
  void beamTakesEachDataflowSetting(String key, String value, String option) {
    Map<String, String> options =
        translate(
            "DataFlow",
            key,
            value,
            Map.of("project", "p", "region", "r", "tempLocation", "gs://t"));
    assertThat(options).containsEntry(option, value);
    assertThat(BeamOptions.parse(Engine.DATAFLOW, options).toString()).contains(option + ": ");
  }

  @Test
  void awsKeysStayOutOfThePublishedOptions() {
    assertThat(
            BeamOptions.parse(
                    Engine.DIRECT,
                    Map.of(
                        "awsCredentialsProvider",
                        "{\"@type\": \"StaticCredentialsProvider\", \"accessKeyId\": \"a\","
                            + " \"secretAccessKey\": \"hunter2\"}"))
                .toString())
        .doesNotContain("awsCredentialsProvider");
  }

  @Test
  void anOptionReplacesASettingThatCannotBeResolved() {
    assertThatThrownBy(() -> translate("Spark", "sparkMaster", "${UNSET}", Map.of()))
        .hasMessageContainingAll("run configuration \"Mine\"", "UNSET");
    assertThat(translate("Spark", "sparkMaster", "${UNSET}", Map.of("sparkMaster", "local[${N}]")))
        .containsEntry("sparkMaster", "local[7]");
  }

  @Test
  void refusesABadChoiceAndAnUnknownEngineAndAzuresKey() {
    assertThatThrownBy(() -> translate("Flink", "flinkCheckpointingMode", "TWICE", Map.of()))
        .hasMessageContainingAll("TWICE", "EXACTLY_ONCE");
    assertThatThrownBy(() -> translate("Samza", "region", "x", Map.of()))
        .hasMessageContaining("BeamSamzaPipelineEngine");
    assertThatThrownBy(() -> translate("Spark", "azureBlobStorageKey", "hunter2", Map.of()))
        .hasMessageContainingAll("azureBlobStorageKey", "not supported")
        .hasMessageNotContaining("hunter2");
  }
}
