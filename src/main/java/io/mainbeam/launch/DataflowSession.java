package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;

import com.google.api.services.dataflow.model.JobMessage;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Job;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.runners.dataflow.DataflowPipelineJob;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.runners.dataflow.util.MonitoringUtil;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptions;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** Stages our own jar, and follows the job until Dataflow says how it ended. */
final class DataflowSession implements Session {
  private static final Duration FOR_EVER = Duration.millis(-1);

  private final Consumer<String> listener;
  private @Nullable String template;

  DataflowSession(Consumer<String> listener) {
    this.listener = listener;
  }

  @Override
  public void prepare(PipelineOptions options, Job job) {
    template = options.as(DataflowPipelineOptions.class).getTemplateLocation();
  }

  @Override
  public Optional<MetricResults> await(PipelineResult result) {
    if (template != null) {
      listener.accept("Wrote the Dataflow template " + template);
      return Optional.empty();
    }
    DataflowPipelineJob job = (DataflowPipelineJob) result;
    listener.accept("Submitted the Dataflow job " + job.getJobId());
    listener.accept(
        MonitoringUtil.getJobMonitoringPageURL(
            job.getProjectId(), job.getRegion(), job.getJobId()));
    List<String> errors = new ArrayList<>();
    PipelineResult.State state;
    try {
      state =
          job.waitUntilFinish(
              FOR_EVER,
              messages ->
                  messages.stream()
                      .filter(message -> "JOB_MESSAGE_ERROR".equals(message.getMessageImportance()))
                      .map(JobMessage::getMessageText)
                      .forEach(errors::add));
    } catch (IOException e) {
      throw Session.lost("Dataflow");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Session.lost("Dataflow");
    }
    if (state == null || !state.isTerminal()) {
      throw Session.lost("Dataflow");
    }
    if (state != PipelineResult.State.DONE) {
      throw MainBeamException.foundIn(String.join("\n", errors))
          .orElse(
              new MainBeamException(
                      JOB_FAILED,
                      "the Dataflow job %s ended in the state %s%s"
                          .formatted(
                              job.getJobId(),
                              state,
                              errors.stream()
                                  .flatMap(String::lines)
                                  .findFirst()
                                  .map(line -> ": " + line)
                                  .orElse("")))
                  .withFix("see the job's log at the link above"));
    }
    return Optional.of(job.metrics());
  }
}
