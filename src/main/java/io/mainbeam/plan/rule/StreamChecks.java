package io.mainbeam.plan.rule;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.expr.Ranks;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Windowing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses what cannot be done on rows that never end. */
public final class StreamChecks {
  private StreamChecks() {}

  /**
   * One error for each transform. What no output needs, such as an unused row number, does no harm.
   */
  public static List<MainBeamException> problems(Plan plan) {
    Map<Place, MainBeamException> problems = new LinkedHashMap<>();
    if (plan.isUnbounded()) {
      // A sort only ranks the rows, and would go unnoticed if nothing read their order.
      Stream<PlanNode> sorts = plan.nodes().stream().filter(StreamChecks::sorts);
      for (PlanNode node :
          Stream.concat(sorts, PruneColumns.apply(plan, false).nodes().stream()).toList()) {
        MainBeamException problem = node.isUnbounded() ? problemOf(node) : null;
        if (problem != null) {
          problems.putIfAbsent(node.label().place(), problem.at(node.label().place()));
        }
      }
    }
    return List.copyOf(problems.values());
  }

  private static @Nullable MainBeamException problemOf(PlanNode node) {
    if (node instanceof PlanNode.Sort
        || node instanceof PlanNode.Window
        || (node instanceof PlanNode.Join join && join.pairsOff())
        || sorts(node)) {
      return refusal(
          "it needs its rows in order, or all of them",
          "remove it, or turn off the setting that numbers, limits or deals out rows; Memory group"
              + " by and Merge join work by window");
    }
    if (node instanceof PlanNode.Write write && !write.sink().takesStreams()) {
      return refusal(
          "it publishes its rows once all have arrived",
          "write with a Beam transform; Beam output needs a Beam window above it, and its windowed"
              + " setting");
    }
    if (node instanceof PlanNode.Union && !node.inputs().stream().allMatch(PlanNode::isUnbounded)) {
      return refusal(
          "it merges rows that end with others",
          "give each its own branch, or look the rows up with Stream lookup");
    }
    if (node instanceof PlanNode.Join join
        && !join.inputs().stream().allMatch(PlanNode::isUnbounded)) {
      PlanNode.Side lookup = join.side(join.left().input().isUnbounded() ? 1 : 0);
      if (new Plan(List.of(lookup.input()), List.of())
          .nodes().stream().anyMatch(PlanNode::isDelegated)) {
        return refusal(
            "it looks rows up in BigQuery or Bigtable, which only a batch job can do",
            "export those rows to a file first");
      }
      return lookup.keepsUnmatched()
          ? refusal(
              "it keeps the rows that find no partner among others",
              "use an inner join, or keep only the stream's unmatched rows")
          : null;
    }
    if (node instanceof PlanNode.Aggregate aggregate && aggregate.isGathered()) {
      return null;
    }
    if (!(node instanceof PlanNode.Aggregate
        || node instanceof PlanNode.Join
        || (node instanceof PlanNode.Gather gather && !gather.isForWriting()))) {
      return null;
    }
    if (node.windowKeys().isEmpty()) {
      return refusal(
          "it needs all its rows",
          "put a Beam window that is not global above it; only Memory group by and the joins work"
              + " by window");
    }
    return new Plan(node.inputs(), List.of())
            .nodes().stream().anyMatch(StreamChecks::repeatsResults)
        ? new MainBeamException(
                NOT_SUPPORTED,
                "it would count rows twice: a grouping above it gives its whole result again for"
                    + " each late row")
            .withFix(
                "turn on \"discard fired panes\" in that grouping's window, or allow no lateness")
        : null;
  }

  private static boolean sorts(PlanNode node) {
    return node instanceof PlanNode.Compute compute
        && compute.assignments().stream()
            .flatMap(step -> Ranks.partsOf(step.value()).stream())
            .anyMatch(Ranks.Part::isSortKey);
  }

  private static boolean repeatsResults(PlanNode node) {
    return !node.inputs().isEmpty()
        && new Edge(node, 0).waitsForWindow()
        && Windowing.of(node.inputs().get(0)).repeatsResults();
  }

  private static MainBeamException refusal(String need, String fix) {
    return new MainBeamException(NOT_SUPPORTED, need + ", but its input never ends").withFix(fix);
  }
}
