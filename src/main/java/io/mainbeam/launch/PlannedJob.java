package io.mainbeam.launch;

import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Plan;
import io.mainbeam.transform.BoundPipeline;
import java.util.Map;

/** A request that has been read, checked and planned, without touching an engine. */
record PlannedJob(
    PipelineFile pipeline,
    Map<String, String> beamOptions,
    Plan plan,
    BoundPipeline bound,
    Variables variables) {}
