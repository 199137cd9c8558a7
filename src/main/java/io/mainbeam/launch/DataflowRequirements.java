package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Dataflow needs of a job, checked before anything is uploaded. */
final class DataflowRequirements {
  private DataflowRequirements() {}

  /** Without these, Beam would ask gcloud or create a bucket. */
  static void checkOptions(String configuration, Map<String, String> options) {
    List<String> missing = new ArrayList<>();
    if (!options.containsKey("project")) {
      missing.add("a project (gcpProjectId, or --project=)");
    }
    if (!options.containsKey("region")) {
      missing.add("a region (gcpRegion, or --region=)");
    }
    if (!options.getOrDefault("tempLocation", "").startsWith("gs://")) {
      missing.add("a temporary location on gs:// (tempLocation, or --tempLocation=)");
    }
    if (!options.getOrDefault("stagingLocation", "gs://").startsWith("gs://")) {
      missing.add("a staging location on gs:// (gcpStagingLocation, or --stagingLocation=)");
    }
    if (!missing.isEmpty()) {
      throw new MainBeamException(
              BAD_SETTING,
              "the run configuration %s lacks %s"
                  .formatted(MainBeamException.quote(configuration), String.join(", ", missing)))
          .withFix("set each in the run configuration, or on the command line");
    }
  }

  /** A worker would look for a local file on its own disk, and write one where nobody finds it. */
  static void checkFiles(Plan plan) {
    List<MainBeamException> errors = new ArrayList<>();
    for (PlanNode node : plan.nodes()) {
      List<String> paths =
          node instanceof PlanNode.Read read
              ? read.source().files()
              : node instanceof PlanNode.Write write ? List.of(write.sink().target()) : List.of();
      paths.stream()
          .filter(path -> new File(path).isAbsolute())
          .findFirst()
          .ifPresent(path ->
              errors.add(
                  new MainBeamException(
                          BAD_SETTING, "Dataflow's workers cannot reach the local path " + path)
                      .withFix("use a path on gs://")
                      .at(node.label().place())));
    }
    if (!errors.isEmpty()) {
      throw MainBeamException.all(errors);
    }
  }
}
