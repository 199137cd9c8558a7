package io.mainbeam.transform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.mainbeam.error.Place;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The rule for a pipeline's optional inputs: each absent one is reported, and the run fails if a
 * sink that only absent inputs feed would replace existing rows.
 */
public final class AbsentInputs {
  private final List<OptionalInput> inputs = new ArrayList<>();
  private final Set<Integer> errorHopNodeIds = new HashSet<>();

  AbsentInputs() {}

  void addInput(OptionalInput input) {
    inputs.add(input);
  }

  void addErrorHop(PlanNode rejectedRows) {
    errorHopNodeIds.add(rejectedRows.id());
  }

  /** Describes the inputs that were absent in a finished run, once for each transform. */
  public List<String> describeAbsent(IntPredicate hasRows) {
    Map<Place, String> descriptions = new LinkedHashMap<>();
    for (OptionalInput input : inputs) {
      input
          .toAbsence()
          .findAbsentInputs(hasRows)
          .forEach(
              description -> descriptions.putIfAbsent(input.output().label().place(), description));
    }
    return List.copyOf(descriptions.values());
  }

  /**
   * Applies the rule to a plan before its rules. It asks the sinks about their existing rows, and
   * fails if their inputs are known to be absent.
   *
   * @return the plan with a guard, if only the run can tell
   */
  public Optional<Plan> guard(Plan plan) {
    if (inputs.isEmpty() || plan.isUnbounded()) {
      return Optional.empty();
    }
    Map<Integer, Absence> absenceByNode = findAbsences(plan);
    List<AbsentInputGuard.Output> outputs = new ArrayList<>();
    for (PlanNode.Write write : plan.nodesOf(PlanNode.Write.class)) {
      Absence absence = absenceByNode.get(write.id());
      write
          .label()
          .blame(() -> {
            if (absence != null && write.sink().replacesRows(mayHaveRowsWithoutInput(write))) {
              outputs.add(
                  new AbsentInputGuard.Output(
                      write.label().place(), write.sink().describe(), absence));
            }
          });
    }
    outputs.forEach(output -> output.check(nodeId -> true));
    Map<Integer, PlanNode> observedNodes = new LinkedHashMap<>();
    inputs.stream()
        .flatMap(input -> Stream.of(input.matches(), input.documents()))
        .filter(Objects::nonNull)
        .forEach(node -> observedNodes.put(node.id(), node));
    if (outputs.isEmpty() || observedNodes.isEmpty()) {
      return Optional.empty();
    }
    PlanNode guard = new AbsentInputGuard(outputs).plan(observedNodes.values(), plan.lastId());
    return Optional.of(
        new Plan(
            Stream.concat(Stream.of(guard), plan.roots().stream()).toList(), plan.decisions()));
  }

  /** Has no entry for a node that a required input feeds, or that only error hops feed. */
  private Map<Integer, Absence> findAbsences(Plan plan) {
    Map<Integer, List<OptionalInput>> inputsByNode =
        inputs.stream().collect(groupingBy(input -> input.output().id()));
    Map<Integer, Absence> absenceByNode = new HashMap<>();
    Set<Integer> exemptNodeIds = new HashSet<>(errorHopNodeIds);
    for (PlanNode node : plan.nodes()) {
      List<PlanNode> feeding =
          getFeedingInputs(node).stream()
              .filter(input -> !exemptNodeIds.contains(input.id()))
              .toList();
      if (feeding.isEmpty() && !node.inputs().isEmpty()) {
        exemptNodeIds.add(node.id());
      }
      if (exemptNodeIds.contains(node.id())) {
        continue;
      }
      Absence absence = null;
      if (!feeding.isEmpty()
          && feeding.stream().allMatch(input -> absenceByNode.containsKey(input.id()))) {
        List<Absence> operands =
            feeding.stream()
                .map(input -> requireNonNull(absenceByNode.get(input.id())))
                .distinct()
                .toList();
        absence = operands.size() == 1 ? operands.get(0) : new Absence.All(operands);
      }
      for (OptionalInput input : inputsByNode.getOrDefault(node.id(), List.of())) {
        absence =
            absence == null ? input.toAbsence() : new Absence.Either(absence, input.toAbsence());
      }
      if (absence != null) {
        absenceByNode.put(node.id(), absence);
      }
    }
    return absenceByNode;
  }

  /** The lookup side of a left or right join adds columns, but feeds no rows. */
  private static List<PlanNode> getFeedingInputs(PlanNode node) {
    return node instanceof PlanNode.Join join
            && join.left().keepsUnmatched() != join.right().keepsUnmatched()
        ? List.of(join.left().keepsUnmatched() ? join.left().input() : join.right().input())
        : node.inputs();
  }

  private static boolean mayHaveRowsWithoutInput(PlanNode.Write write) {
    return new Plan(List.of(write), List.of())
        .nodesOf(PlanNode.Aggregate.class).stream().anyMatch(PlanNode.Aggregate::rowWhenEmpty);
  }
}
