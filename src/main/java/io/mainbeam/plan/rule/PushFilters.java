package io.mainbeam.plan.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Filters before computing what the condition does not need, so that dropped rows cost little. */
final class PushFilters {
  private final Map<Integer, List<Edge>> edgesFrom;
  private final Set<Integer> shared = new HashSet<>();
  private final List<String> reasons = new ArrayList<>();
  private int lastId;

  private PushFilters(Plan plan) {
    edgesFrom = plan.edgesFrom();
    lastId = plan.lastId();
  }

  static Plan apply(Plan plan) {
    PushFilters rule = new PushFilters(plan);
    return plan.rewrite(rule::rewrite).explained("PushFilters", rule.reasons);
  }

  private PlanNode rewrite(PlanNode node) {
    PlanNode result = node instanceof PlanNode.Filter filter ? push(filter) : node;
    if (requireNonNull(edgesFrom.get(node.id())).size() > 1) {
      shared.add(result.id());
    }
    return result;
  }

  private PlanNode push(PlanNode.Filter filter) {
    Set<Column> tested = new HashSet<>();
    filter.condition().collectColumns(tested);
    Deque<PlanNode.Compute> before = new ArrayDeque<>();
    Deque<PlanNode.Compute> after = new ArrayDeque<>();
    PlanNode input = filter.input();
    // Stop at a node that another branch reads: it needs all the rows.
    while (input instanceof PlanNode.Compute compute && !shared.contains(compute.id())) {
      List<PlanNode.Assignment> early = compute.needed(tested);
      List<PlanNode.Assignment> late = new ArrayList<>(compute.assignments());
      Set<Column> earlyColumns =
          early.stream().map(PlanNode.Assignment::column).collect(Collectors.toSet());
      late.removeIf(assignment -> earlyColumns.contains(assignment.column()));
      if (!early.isEmpty()) {
        before.push(new PlanNode.Compute(compute.label(), input, early));
      }
      if (!late.isEmpty()) {
        after.push(new PlanNode.Compute(new Label(++lastId, compute.label().place()), input, late));
      }
      input = compute.input();
    }
    if (after.isEmpty()) {
      return filter;
    }
    reasons.add(
        "%s filters before %s works on the fields that it does not test"
            .formatted(
                filter.label(),
                after.stream()
                    .map(compute -> compute.label().toString())
                    .distinct()
                    .collect(joining(", "))));
    PlanNode tests = chain(input, before);
    return chain(
        new PlanNode.Filter(filter.label(), tests, filter.condition(), tests.outputs()), after);
  }

  private static PlanNode chain(PlanNode first, Deque<PlanNode.Compute> steps) {
    PlanNode last = first;
    for (PlanNode.Compute step : steps) {
      last = step.withInputs(List.of(last));
    }
    return last;
  }
}
