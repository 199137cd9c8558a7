package io.mainbeam.transform;

import io.mainbeam.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/**
 * An input that may be absent without an error: it finds no file, or its path matches nothing.
 *
 * @param problem what to report if it is absent
 * @param output the node whose rows come from this input
 * @param matches a node that has rows if the input is present; null if it is known to be absent
 * @param documents if given, the input is absent only if this node has rows, for its path to match
 */
public record OptionalInput(
    String problem, PlanNode output, @Nullable PlanNode matches, @Nullable PlanNode documents) {
  /** An input that is known to be absent before launch. */
  public static OptionalInput ofAbsent(String problem, PlanNode output) {
    return new OptionalInput(problem, output, null, null);
  }

  /** The input's transform and its problem. */
  public String describe() {
    return output.label() + ": " + problem;
  }

  Absence.Input toAbsence() {
    return new Absence.Input(
        describe(),
        matches == null ? null : matches.id(),
        documents == null ? null : documents.id());
  }
}
