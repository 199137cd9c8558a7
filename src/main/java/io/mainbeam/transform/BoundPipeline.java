package io.mainbeam.transform;

import io.mainbeam.error.Place;
import io.mainbeam.plan.Plan;
import java.util.List;

/**
 * A pipeline as a plan, and how to tell each transform's rows from the counts of the plan's nodes.
 */
public record BoundPipeline(Plan plan, List<Meter> meters, AbsentInputs absentInputs) {
  /** The rule of a decision that tells what could not be checked before launch. */
  public static final String UNVERIFIED = "Unverified";

  /**
   * The ids of the nodes whose rows add up to each of a transform's counts, and of its own nodes.
   */
  public record Meter(
      Place place,
      List<Integer> in,
      List<Integer> out,
      List<Integer> rejected,
      List<Integer> own) {}
}
