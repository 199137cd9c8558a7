package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.RunConfiguration;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** The engines that a run configuration can name. */
enum Engine {
  LOCAL("Local", "DirectRunner"),
  DIRECT("BeamDirectPipelineEngine", "DirectRunner"),
  SPARK("BeamSparkPipelineEngine", "SparkRunner"),
  FLINK("BeamFlinkPipelineEngine", "FlinkRunner"),
  DATAFLOW("BeamDataFlowPipelineEngine", "DataflowRunner");

  private final String hopId;
  private final String runner;

  Engine(String hopId, String runner) {
    this.hopId = hopId;
    this.runner = runner;
  }

  static Engine of(RunConfiguration configuration) {
    return Stream.of(values())
        .filter(engine -> engine.hopId.equals(configuration.engineId()))
        .findFirst()
        .orElseThrow(() ->
            new MainBeamException(
                    NOT_SUPPORTED,
                    "the run configuration %s is for the engine %s, which is not supported"
                        .formatted(
                            MainBeamException.quote(configuration.name()),
                            MainBeamException.quote(configuration.engineId())))
                .withFix(
                    "use one for Local, Beam Direct, Beam Spark, Beam Flink or Beam Dataflow"));
  }

  boolean isInThisProcess() {
    return this == LOCAL || this == DIRECT;
  }

  Class<? extends PipelineOptions> options() {
    return switch (this) {
      case LOCAL, DIRECT -> DirectOptions.class;
      case SPARK -> RelocatedClasses.select(SparkPipelineOptions.class, PipelineOptions.class);
      case FLINK -> RelocatedClasses.select(FlinkPipelineOptions.class, PipelineOptions.class);
      case DATAFLOW -> DataflowPipelineOptions.class;
    };
  }

  String runner() {
    return runner;
  }

  /** Each of Beam's runners is in the package of its options, except Dataflow's. */
  String getRunnerClassName() {
    return this == DATAFLOW ? runner : options().getPackageName() + "." + runner;
  }
}
