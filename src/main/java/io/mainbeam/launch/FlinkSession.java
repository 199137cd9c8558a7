package io.mainbeam.launch;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Follows what Flink's own launcher was told: which cluster, whether to wait for the job, and how
 * to checkpoint.
 */
final class FlinkSession implements Session {
  private static final String CHECKPOINT_MILLIS = "10000";

  /** A stage sends on what it has gathered at the end of each bundle. */
  private static final String BUNDLE_ELEMENTS = "50000";

  private static final String BATCH_BUNDLE_MILLIS = String.valueOf(Duration.ofDays(1).toMillis());

  private final ReadableConfig cluster =
      StreamExecutionEnvironment.getExecutionEnvironment().getConfiguration();
  private final boolean isDetached =
      Clusters.startedByFlink() && !cluster.get(DeploymentOptions.ATTACHED);

  /** Any other kind of cluster may end with its job, or must hear when the client does. */
  private final boolean watchesItself =
      Clusters.startedByFlink()
          && "remote".equals(cluster.get(DeploymentOptions.TARGET))
          && !cluster.get(DeploymentOptions.SHUTDOWN_IF_ATTACHED);

  @Override
  public Map<String, String> adjust(Map<String, String> settings, boolean isStream) {
    Map<String, String> adjusted = new LinkedHashMap<>(settings);
    if (Clusters.startedByFlink()) {
      adjusted.put("flinkMaster", "[auto]");
      adjusted.put("attachedMode", String.valueOf(!isDetached && !watchesItself));
    }
    if (SupportedVersions.isFlink2(Clusters.findFlinkVersion())) {
      adjustForFlink2(adjusted, isStream);
    }
    if (isStream) {
      adjusted.putIfAbsent("maxBundleSize", BUNDLE_ELEMENTS);
      // So only the windows hold rows in a checkpoint.
      adjusted.put("finishBundleBeforeCheckpointing", "true");
      if (!cluster.toMap().containsKey("execution.checkpointing.interval")) {
        adjusted.putIfAbsent("checkpointingInterval", CHECKPOINT_MILLIS);
      }
      // Without a folder the job manager holds checkpoints, and refuses any state over 5 MB.
      String temporary = settings.get("tempLocation");
      if (cluster.getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY).isEmpty()
          && !settings.containsKey("stateBackend")
          && temporary != null) {
        adjusted.put("stateBackend", "filesystem");
        adjusted.put(
            "stateBackendStoragePath",
            FileStore.join(
                temporary.contains(":") ? temporary : new File(temporary).toURI().toString(),
                "checkpoints"));
      }
    }
    return adjusted;
  }

  private static void adjustForFlink2(Map<String, String> settings, boolean isStream) {
    // The runner would load config.yaml again, over the options of flink run such as -m and -p.
    if (Clusters.startedByFlink()) {
      settings.computeIfAbsent("flinkConfDir", name -> createEmptyConfiguration());
    }
    // Flink 1 maps this flag to the same number.
    if ("false".equals(settings.remove("failOnCheckpointingErrors"))) {
      settings.putIfAbsent("tolerableCheckpointFailureNumber", String.valueOf(Integer.MAX_VALUE));
    }
    // A batch runs on the DataStream API, where each new bundle would build a stage's tables again.
    if (!isStream) {
      settings.putIfAbsent("maxBundleTimeMills", BATCH_BUNDLE_MILLIS);
    }
  }

  private static String createEmptyConfiguration() {
    try {
      Path directory = Files.createTempDirectory("mainbeam-flink-");
      directory.toFile().deleteOnExit();
      Files.writeString(directory.resolve("config.yaml"), "{}").toFile().deleteOnExit();
      return directory.toString();
    } catch (IOException e) {
      throw FileStore.failure("write", "a temporary configuration for Flink", e);
    }
  }

  @Override
  public SerializableFunction<MainBeamException, RuntimeException> fatal() {
    return SuppressRestartsException::new;
  }

  @Override
  public boolean restoresState() {
    return SavepointRestoreSettings.fromConfiguration(cluster).restoreSavepoint();
  }

  @Override
  public Optional<MetricResults> await(PipelineResult result) {
    if (isDetached) {
      return Optional.empty();
    }
    return watchesItself ? Optional.of(FlinkJobs.await(result)) : Session.super.await(result);
  }
}
