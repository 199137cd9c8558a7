package io.mainbeam.plan.rule;

import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Ranks;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;

/** Drops the sorts of rows that stand in that order already, as those of a file do. */
final class RemoveSorts {
  private RemoveSorts() {}

  static Plan apply(Plan plan) {
    List<String> reasons = new ArrayList<>();
    Plan result =
        plan.rewrite(node -> {
          if (node instanceof PlanNode.Sort sort
              && sort.weight() == null
              && sort.lanes() == null
              && isOrdered(sort.input(), List.of(sort.rank()))) {
            reasons.add(sort.label() + " needs no sort: its rows arrive in their order");
            return sort.input();
          }
          return node;
        });
    return result.explained("RemoveSorts", reasons.stream().distinct().toList());
  }

  /** Whether the node's elements, and the rows in each, follow the order of these values. */
  private static boolean isOrdered(PlanNode node, List<Expression> order) {
    Expression last = order.get(order.size() - 1);
    if (node instanceof PlanNode.Read read) {
      return !read.isDelegated()
          && order.equals(List.of(read.available().get(read.available().size() - 1)));
    }
    if (node instanceof PlanNode.Sort sort) {
      return sort.lanes() == null && order.equals(List.of(sort.rank()));
    }
    if (node instanceof PlanNode.Compute compute) {
      return isOrdered(compute.input(), order.size() == 1 ? unfold(last, compute) : order);
    }
    if (node instanceof PlanNode.Expand expand) {
      boolean numbered = order.size() > 1 && last.equals(expand.ordinal());
      return isOrdered(expand.input(), numbered ? order.subList(0, order.size() - 1) : order);
    }
    if (node instanceof PlanNode.Join join && join.broadcastInput() >= 0) {
      return isOrdered(join.side(1 - join.broadcastInput()).input(), order);
    }
    return (node instanceof PlanNode.Filter || node instanceof PlanNode.Window)
        && isOrdered(node.inputs().get(0), order);
  }

  /** The earlier ranks that a rank consists of, if this step makes it of nothing else. */
  private static List<Expression> unfold(Expression rank, PlanNode.Compute compute) {
    for (PlanNode.Assignment assignment : compute.assignments()) {
      List<Ranks.Part> parts = Ranks.partsOf(assignment.value());
      if (assignment.column().equals(rank)
          && !parts.isEmpty()
          && parts.stream().allMatch(part -> part.kind() == Ranks.Kind.RANK)) {
        return parts.stream().map(Ranks.Part::value).toList();
      }
    }
    return List.of(rank);
  }
}
