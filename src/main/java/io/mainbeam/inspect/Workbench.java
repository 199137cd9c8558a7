package io.mainbeam.inspect;

import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Metadata;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Plan;
import io.mainbeam.transform.BoundPipeline;
import io.mainbeam.transform.Overrides;
import java.util.Map;

/** What the tools need of the launcher: the user's project, and the engine that was chosen. */
public interface Workbench {
  FileStore files();

  Metadata metadata();

  /** The variables that hold before any pipeline is read. */
  Variables variables();

  /** Binds a pipeline, with further variables over all others. */
  BoundPipeline bind(PipelineFile pipeline, Map<String, String> variables, Overrides overrides);

  /** Applies the rules to a plan, runs it on the engine, and returns its counters. */
  Map<String, Long> run(Plan plan);

  /** A folder that the driver and all workers can write to. */
  String temporaryFolder();
}
