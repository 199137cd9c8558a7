package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;

import com.google.common.collect.Maps;
import io.mainbeam.beam.BeamFiles;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Metadata;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.RunConfiguration;
import io.mainbeam.hop.Variable;
import io.mainbeam.hop.Variables;
import io.mainbeam.inspect.RunSummary;
import io.mainbeam.inspect.Workbench;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.Tuning;
import io.mainbeam.plan.rule.Rules;
import io.mainbeam.transform.Binder;
import io.mainbeam.transform.BoundPipeline;
import io.mainbeam.transform.Distribution;
import io.mainbeam.transform.Overrides;
import io.mainbeam.transform.Project;
import io.mainbeam.value.Conventions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The project that a request names: its metadata, run configuration and variables. */
final class Workspace implements Workbench, AutoCloseable {
  private final Request request;
  private final FileStore files;
  private final Variables early = new Variables();
  private final Metadata metadata;
  private final RunConfiguration configuration;
  private final Engine engine;
  private final List<Variable> environment;
  private final Tuning tuning;
  private final Execution execution;

  Workspace(Request request, Consumer<String> progress) {
    this.request = request;
    setSystemProperties(early);
    request.variables().forEach((name, value) -> early.set(name, value, "-p"));
    files = new BeamFiles(Maps.transformValues(request.beamOptions(), early::resolve));
    metadata = Metadata.read(files, early.resolveFully(request.metadata()));
    configuration =
        metadata.get(RunConfiguration.TYPE, request.runConfiguration(), RunConfiguration.class);
    engine = Engine.of(configuration);
    environment =
        request.environmentFile() == null
            ? List.of()
            : Variable.readEnvironmentFile(files, early.resolveFully(request.environmentFile()));
    tuning =
        engine.isInThisProcess()
            ? request.tuning().limitBroadcasts(Runtime.getRuntime().maxMemory())
            : request.tuning();
    execution = new Execution(engine, tuning, progress);
  }

  String pipelinePath() {
    return early.resolveFully(request.pipeline());
  }

  PlannedJob plan() {
    PipelineFile pipeline = PipelineFile.read(files, pipelinePath());
    Variables variables = variables(pipeline, Map.of());
    Map<String, String> options = options(pipeline.name(), variables);
    BoundPipeline bound = bind(pipeline, variables, Overrides.NONE);
    if (engine == Engine.DATAFLOW) {
      DataflowRequirements.checkFiles(bound.plan());
    }
    return new PlannedJob(pipeline, options, Rules.apply(bound.plan(), tuning), bound, variables);
  }

  RunSummary run(PlannedJob job, long startNanos) {
    Plan plan =
        guardAbsentInputs(job.bound())
            .map(guarded -> Rules.apply(guarded, tuning))
            .orElse(job.plan());
    Optional<Map<String, Long>> counters = execution.runWithEffects(plan, job.beamOptions());
    Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
    return counters
        .map(counted -> RunSummary.of(job.pipeline().name(), time, job.bound(), counted))
        .orElse(RunSummary.submitted(job.pipeline().name(), time));
  }

  @Override
  public FileStore files() {
    return files;
  }

  @Override
  public Metadata metadata() {
    return metadata;
  }

  @Override
  public Variables variables() {
    return variables(null, Map.of());
  }

  @Override
  public BoundPipeline bind(
      PipelineFile pipeline, Map<String, String> further, Overrides overrides) {
    Variables variables = variables(pipeline, further);
    options(pipeline.name(), variables);
    BoundPipeline bound = bind(pipeline, variables, overrides);
    if (overrides.verifies()) {
      guardAbsentInputs(bound);
    }
    return bound;
  }

  @Override
  public Map<String, Long> run(Plan plan) {
    return execution
        .run(Rules.apply(plan, tuning), options("unit-test", variables()))
        .orElseThrow(() ->
            new MainBeamException(
                    BAD_ARGUMENT,
                    "a unit test needs its job's rows, but the job was submitted detached")
                .withFix("run it without -d"));
  }

  @Override
  public String temporaryFolder() {
    return files.absolute(
        options("", variables())
            .getOrDefault("tempLocation", System.getProperty("java.io.tmpdir")));
  }

  @Override
  public void close() {
    execution.close();
  }

  private BoundPipeline bind(PipelineFile pipeline, Variables variables, Overrides overrides) {
    Distribution distribution =
        engine == Engine.LOCAL && request.distribution() == Distribution.UNSTATED
            ? Distribution.DEAL
            : request.distribution();
    return Binder.bind(
        pipeline,
        new Project(
            variables, metadata, Conventions.ofThisJvm(variables::get), files, distribution),
        overrides);
  }

  private Optional<Plan> guardAbsentInputs(BoundPipeline bound) {
    return request.allowsEmptyInput() ? Optional.empty() : bound.absentInputs().guard(bound.plan());
  }

  private Map<String, String> options(String name, Variables variables) {
    Map<String, String> options =
        EngineOptions.translate(engine, configuration, name, variables, request.beamOptions());
    options.forEach((option, value) -> {
      if (Secrets.isSecretName(option)) {
        Secrets.register(value, Secrets.MASK);
      }
    });
    if (!request.beamOptions().isEmpty()) {
      BeamOptions.parse(engine, Maps.filterKeys(options, request.beamOptions()::containsKey));
    }
    return options;
  }

  private Variables variables(@Nullable PipelineFile pipeline, Map<String, String> further) {
    Variables variables = new Variables();
    setSystemProperties(variables);
    environment.forEach(
        variable -> variables.set(variable.name(), variable.value(), "the environment file"));
    if (pipeline != null) {
      pipeline.setInternalVariables(variables);
    }
    configuration
        .variables()
        .forEach(
            variable -> variables.set(variable.name(), variable.value(), "the run configuration"));
    request.variables().forEach((name, value) -> variables.set(name, value, "-p"));
    further.forEach((name, value) -> variables.set(name, value, "the unit test"));
    if (pipeline != null) {
      pipeline
          .parameters()
          .forEach(parameter ->
              variables.setIfAbsent(
                  parameter.name(), parameter.defaultValue(), "the parameter's default"));
    }
    variables.declareResolvers(metadata.names("variable-resolver"));
    return variables;
  }

  private static void setSystemProperties(Variables variables) {
    System.getProperties()
        .stringPropertyNames()
        .forEach(name -> variables.set(name, System.getProperty(name), "a JVM property"));
  }
}
