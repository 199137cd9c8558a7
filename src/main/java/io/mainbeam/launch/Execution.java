package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.JOB_LOST;

import io.mainbeam.beam.Lowering;
import io.mainbeam.beam.Parking;
import io.mainbeam.beam.Surroundings;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Effects;
import io.mainbeam.exec.InProcess;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Publisher;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Runs plans on an engine, which starts with the first, and cleans up after one that fails. */
final class Execution implements AutoCloseable {
  private final Engine engine;
  private final Tuning tuning;
  private final Consumer<String> listener;
  private @Nullable Session session;
  private volatile Runnable stop = () -> {};

  Execution(Engine engine, Tuning tuning, Consumer<String> listener) {
    this.engine = engine;
    this.tuning = tuning;
    this.listener = listener;
  }

  /**
   * Runs a plan with its effects outside. A job on Flink or Dataflow outlives an interrupted
   * launcher.
   */
  Optional<Map<String, Long>> runWithEffects(Plan plan, Map<String, String> options) {
    boolean endsWithProcess = endsWithProcess();
    try (Interruption interruption = endsWithProcess ? new Interruption(() -> stop.run()) : null) {
      return Effects.around(plan, endsWithProcess, options, begun -> run(begun, options));
    }
  }

  /** Returns what the stages counted, or nothing if the job runs on without us. */
  Optional<Map<String, Long>> run(Plan plan, Map<String, String> options) {
    Job job = endsWithProcess() ? Job.of(plan, tuning).tieToProcess() : Job.of(plan, tuning);
    Publisher publisher = Publisher.of(plan, job);
    try (Progress progress = new Progress(plan, listener)) {
      Optional<Map<String, Long>> counters =
          engine == Engine.LOCAL && plan.nodes().stream().noneMatch(PlanNode::isDelegated)
              ? Optional.of(inProcess(plan, job, options, progress))
              : onBeam(plan, job, options, progress);
      if (counters.isPresent()) {
        publisher.discard();
      }
      return counters;
    } catch (RuntimeException | OutOfMemoryError e) {
      MainBeamException failure = JobFailures.explain(e);
      if (failure.code() != JOB_LOST) {
        failure = publisher.addOutcome(failure);
        publisher.discard();
      }
      throw failure;
    }
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
    }
  }

  private boolean endsWithProcess() {
    return engine != Engine.FLINK && engine != Engine.DATAFLOW;
  }

  private Map<String, Long> inProcess(
      Plan plan, Job job, Map<String, String> options, Progress progress) {
    int threads = Integer.parseInt(options.getOrDefault("targetParallelism", "1"));
    InProcess run = new InProcess(plan, job, stage -> threads);
    progress.watch(run::counters);
    stop = run::cancel;
    run.run();
    return run.counters();
  }

  private Optional<Map<String, Long>> onBeam(
      Plan plan, Job job, Map<String, String> settings, Progress progress) {
    Session started = session == null ? open(settings) : session;
    session = started;
    try (Parking parking = engine.isInThisProcess() ? Parking.open(job) : null) {
      Map<String, String> adjusted =
          new LinkedHashMap<>(started.adjust(settings, plan.isUnbounded()));
      if (plan.isUnbounded() && !engine.isInThisProcess()) {
        adjusted.put("streaming", "true");
      }
      PipelineOptions options = BeamOptions.parse(engine, adjusted);
      Pipeline pipeline =
          Lowering.lower(
              plan,
              job,
              new Surroundings(options, listener, started.fatal(), started.restoresState()));
      started.prepare(options, job);
      PipelineResult result = pipeline.run();
      progress.watch(() -> Lowering.counters(result.metrics()));
      stop = () -> cancel(result);
      return started.await(result).map(Lowering::counters);
    }
  }

  private static void cancel(PipelineResult result) {
    try {
      result.cancel();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Session open(Map<String, String> settings) {
    int javaVersion = Runtime.version().feature();
    return switch (engine) {
      case LOCAL, DIRECT -> new Session() {};
      case SPARK -> {
        SupportedVersions.checkSpark(
            Clusters.findSparkVersion(), Clusters.findScalaVersion(), javaVersion);
        yield RelocatedClasses.createSession(SparkSession.class, settings);
      }
      case FLINK -> {
        SupportedVersions.checkFlink(Clusters.findFlinkVersion(), javaVersion);
        yield RelocatedClasses.createSession(FlinkSession.class);
      }
      case DATAFLOW -> new DataflowSession(listener);
    };
  }
}
