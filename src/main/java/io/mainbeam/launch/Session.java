package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static io.mainbeam.error.ErrorCode.JOB_LOST;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Job;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.SerializableFunction;

/** What an engine needs around its runs. */
interface Session extends AutoCloseable {
  /** Adjusts the settings before Beam reads them. */
  default Map<String, String> adjust(Map<String, String> settings, boolean isStream) {
    return settings;
  }

  /** Adjusts the options just before the pipeline runs. */
  default void prepare(PipelineOptions options, Job job) {}

  /** Wraps a failure so that the engine does not restart a stream for it. */
  default SerializableFunction<MainBeamException, RuntimeException> fatal() {
    return failure -> failure;
  }

  /** Whether the job starts from a savepoint. */
  default boolean restoresState() {
    return false;
  }

  /** Waits for the job to succeed and gives its counts, or nothing if it runs on without us. */
  default Optional<MetricResults> await(PipelineResult result) {
    PipelineResult.State state = result.waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new MainBeamException(JOB_FAILED, "the job ended in the state " + state);
    }
    return Optional.of(result.metrics());
  }

  static MainBeamException lost(String engine) {
    return new MainBeamException(
            JOB_LOST, engine + " no longer says how the job is doing; it may still be running")
        .withFix("look it up there before you run it again");
  }

  @Override
  default void close() {}
}
