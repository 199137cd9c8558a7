package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.RunConfiguration;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run configuration into Beam's options. As in Hop, an empty setting leaves Beam's default,
 * and so does a number that is unreadable or out of range.
 */
final class EngineOptions {
  private static final Pattern EXPANDED = Pattern.compile("(?i)([\\d.]+(?:e\\d{1,2})?)([kmgb]?)");

  private final RunConfiguration configuration;
  private final Variables variables;
  private final Map<String, String> overrides;
  private final Map<String, String> options = new LinkedHashMap<>();

  private EngineOptions(
      RunConfiguration configuration, Variables variables, Map<String, String> overrides) {
    this.configuration = configuration;
    this.variables = variables;
    this.overrides = overrides;
  }

  static Map<String, String> translate(
      Engine engine,
      RunConfiguration configuration,
      String pipelineName,
      Variables variables,
      Map<String, String> overrides) {
    // A Flex Template's launcher names the runner too.
    if (!overrides.getOrDefault("runner", engine.runner()).endsWith(engine.runner())) {
      throw new MainBeamException(
          BAD_ARGUMENT, "the run configuration chooses the runner, not --runner");
    }
    EngineOptions translation = new EngineOptions(configuration, variables, overrides);
    translation.addAll(engine, pipelineName);
    overrides.forEach(
        (name, value) -> translation.options.put(name, variables.resolveFully(value)));
    if (engine == Engine.DATAFLOW) {
      DataflowRequirements.checkOptions(configuration.name(), translation.options);
    }
    return translation.options;
  }

  private void addAll(Engine engine, String pipelineName) {
    options.put("runner", engine.runner());
    options.put(
        "jobName",
        pipelineName
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9-]", "-")
            .replaceFirst("^(?![a-z])", "hop-")
            .replaceFirst("-+$", ""));
    text("userAgent", "userAgent");
    text("tempLocation", "tempLocation");
    switch (engine) {
      case LOCAL, DIRECT -> addDirect();
      case SPARK -> addSpark(pipelineName);
      case FLINK -> addFlink();
      case DATAFLOW -> addDataflow(pipelineName);
    }
  }

  private void addDirect() {
    options.put("blockOnRun", "false");
    options.put("enforceImmutability", "false");
    options.put("enforceEncodability", "false");
    options.put("targetParallelism", String.valueOf(Runtime.getRuntime().availableProcessors()));
    number("number_of_workers", "targetParallelism", 1);
  }

  private void addSpark(String pipelineName) {
    for (String key :
        List.of("azureBlobStorageAccount", "azureBlobStorageKey", "azureBlobStorageEndpoint")) {
      if (!configuration.option(key).isBlank()) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "the setting %s of the run configuration %s is not supported"
                    .formatted(key, MainBeamException.quote(configuration.name())))
            .withFix(
                "clear it, and use abfss:// paths with the account's key in Hadoop's settings");
      }
    }
    options.put("appName", pipelineName);
    // A cache in memory alone makes Spark run stages again, and the other grouping holds a bucket
    // in memory.
    options.put("storageLevel", "MEMORY_AND_DISK");
    options.put("preferGroupByKeyToHandleHugeValues", "true");
    options.put("enableSparkMetricSinks", "false");
    text("sparkMaster", "sparkMaster");
    text("sparkAppName", "appName");
    text("sparkCheckpointDir", "checkpointDir");
    text("sparkStorageLevel", "storageLevel");
    number("sparkBatchIntervalMillis", "batchIntervalMillis", 0);
    number("sparkCheckpointDurationMillis", "checkpointDurationMillis", 0);
    number("sparkMinReadTimeMillis", "minReadTimeMillis", 0);
    expandedNumber("sparkMaxRecordsPerBatch", "maxRecordsPerBatch", 0);
    expandedNumber("sparkBundleSize", "bundleSize", 0);
    set(
        "sparkReadTimePercentage",
        "readTimePercentage",
        value -> value.matches("\\d+(\\.\\d*)?") ? Double.parseDouble(value) / 100 : null);
    flag("sparkEnableSparkMetricSinks", "enableSparkMetricSinks");
  }

  private void addFlink() {
    options.put("executionModeForBatch", "BATCH_FORCED");
    // Our elements never change, so Flink need not copy them between chained steps.
    options.put("fasterCopy", "true");
    text("flinkMaster", "flinkMaster");
    number("flinkParallelism", "parallelism", 1);
    number("flinkCheckpointingInterval", "checkpointingInterval", 1);
    choice("flinkCheckpointingMode", "checkpointingMode", "EXACTLY_ONCE", "AT_LEAST_ONCE");
    number("flinkCheckpointTimeoutMillis", "checkpointTimeoutMillis", 1);
    number("flinkMinPauseBetweenCheckpoints", "minPauseBetweenCheckpoints", 1);
    flag("flinkFailingOnCheckpointingErrors", "failOnCheckpointingErrors");
    number("flinkNumberOfExecutionRetries", "numberOfExecutionRetries", 0);
    number("flinkExecutionRetryDelay", "executionRetryDelay", 1);
    flag("flinkObjectReuse", "objectReuse");
    set("flinkDisableMetrics", "disableMetrics", value -> !isSet(value));
    flag("flinkExternalizedCheckpointsEnabled", "externalizedCheckpointsEnabled");
    flag(
        "flinkRetainExternalizedCheckpointsOnCancellation",
        "retainExternalizedCheckpointsOnCancellation");
    expandedNumber("flinkMaxBundleSize", "maxBundleSize", 1);
    number("flinkMaxBundleTimeMills", "maxBundleTimeMills", 1);
    number("flinkShutdownSourcesAfterIdleMs", "shutdownSourcesAfterIdleMs", Long.MIN_VALUE);
    number("flinkLatencyTrackingInterval", "latencyTrackingInterval", 1);
    number("flinkAutoWatermarkInterval", "autoWatermarkInterval", 1);
    choice(
        "flinkExecutionModeForBatch",
        "executionModeForBatch",
        "PIPELINED",
        "PIPELINED_FORCED",
        "BATCH",
        "BATCH_FORCED");
  }

  private void addDataflow(String pipelineName) {
    options.put("appName", pipelineName);
    options.put("usePublicIps", "false");
    text("gcpProjectId", "project");
    text("gcpRegion", "region");
    text("gcpZone", "workerZone");
    text("gcpAppName", "appName");
    text("gcpServiceAccount", "serviceAccount");
    text("gcpStagingLocation", "stagingLocation");
    choice("gcpAutoScalingAlgorithm", "autoscalingAlgorithm", "NONE", "BASIC", "THROUGHPUT_BASED");
    number("gcpInitialNumberOfWorkers", "numWorkers", 0);
    number("gcpMaximumNumberOfWorkers", "maxNumWorkers", 0);
    text("gcpWorkerMachineType", "workerMachineType");
    text("gcpWorkerDiskType", "workerDiskType");
    number("gcpDiskSizeGb", "diskSizeGb", 0);
    text("gcpNetwork", "network");
    text("gcpSubnetwork", "subnetwork");
    flag("gcpUsingPublicIps", "usePublicIps");
    text("gcpDataflowServiceOptions", "dataflowServiceOptions");
  }

  private void text(String key, String option) {
    set(key, option, value -> value);
  }

  private void flag(String key, String option) {
    set(key, option, EngineOptions::isSet);
  }

  private void choice(String key, String option, String... choices) {
    set(
        key,
        option,
        value ->
            Settings.choose(
                key,
                value,
                Stream.of(choices).collect(Collectors.toMap(name -> name, name -> name))));
  }

  private void number(String key, String option, long least) {
    set(
        key,
        option,
        value -> value.matches("-?\\d{1,18}") && Long.parseLong(value) >= least ? value : null);
  }

  /** Also reads such forms as 50,000, 1.5m and 1e6. */
  private void expandedNumber(String key, String option, long least) {
    set(
        key,
        option,
        value -> {
          Matcher parts = EXPANDED.matcher(value.replaceAll("[,_ ]", ""));
          if (!parts.matches()
              || !org.apache.commons.lang3.math.NumberUtils.isCreatable(parts.group(1))) {
            return null;
          }
          int thousands =
              parts.group(2).isEmpty()
                  ? 0
                  : Math.min(3, "kmgb".indexOf(parts.group(2).toLowerCase(Locale.ROOT)) + 1);
          long number = Math.round(Double.parseDouble(parts.group(1)) * Math.pow(1000, thousands));
          return number >= least ? number : null;
        });
  }

  private void set(String key, String option, Function<String, @Nullable Object> read) {
    try {
      String value =
          overrides.containsKey(option)
              ? ""
              : variables.resolveFully(configuration.option(key)).strip();
      Object translated = value.isEmpty() ? null : read.apply(value);
      if (translated != null) {
        options.put(option, translated.toString());
      }
    } catch (MainBeamException e) {
      throw e.within("run configuration " + MainBeamException.quote(configuration.name()));
    }
  }

  private static boolean isSet(String flag) {
    return flag.equalsIgnoreCase("Y") || flag.equalsIgnoreCase("TRUE");
  }
}
