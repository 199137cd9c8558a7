package io.mainbeam.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.Placeholders;
import io.mainbeam.error.Secrets;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A plan as text: a node a line with its inputs indented, then each decision with its reason. */
public final class Explain {
  private static final int NAME_COLUMN = 72;

  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, List<Edge>> edgesFrom;
  private final Map<Integer, Integer> shared = new HashMap<>();

  private final Placeholders placeholders;

  private Explain(Plan plan, Placeholders placeholders) {
    this.placeholders = placeholders;
    edgesFrom = plan.edgesFrom();
  }

  /** Shows each variable as {@code ${NAME}} and with its source: any value may be a secret. */
  public static String text(Plan plan, Variables variables) {
    Explain explain = new Explain(plan, variables.getPlaceholdersOfUsed());
    plan.roots().forEach(root -> explain.addNode(root, 0));
    plan.decisions()
        .forEach(decision ->
            explain.addNote(decision.rule(), redact(decision.reason(), explain.placeholders)));
    for (Stage stage : Stage.inOrder(plan).orElseThrow()) {
      List<String> fused =
          Stream.concat(Stream.of(stage.head()), stage.edges().stream().map(Edge::to))
              .map(node -> node.label().toString())
              .distinct()
              .toList();
      if (fused.size() > 1) {
        explain.addNote("FuseStages", String.join(", ", fused) + " run as one step");
      }
    }
    variables
        .sourcesOfUsed()
        .forEach((name, source) -> explain.addNote("Variable", name + " comes from " + source));
    return explain.text.toString();
  }

  private void addNode(PlanNode node, int depth) {
    boolean seen = shared.containsKey(node.id());
    if (!seen && requireNonNull(edgesFrom.get(node.id())).size() > 1) {
      shared.put(node.id(), shared.size() + 1);
    }
    String mark = shared.containsKey(node.id()) ? "(" + shared.get(node.id()) + ") " : "";
    String line =
        "  ".repeat(depth) + mark + (seen ? "as above" : redact(describe(node), placeholders));
    text.append(line)
        .append(" ".repeat(Math.max(2, NAME_COLUMN - line.length())))
        .append(node.label())
        .append('\n');
    if (!seen) {
      node.inputs().forEach(input -> addNode(input, depth + 1));
    }
  }

  private void addNote(String rule, String reason) {
    text.append("%-16s%s\n".formatted(rule, reason));
  }

  static String redact(String planText, Placeholders placeholders) {
    return placeholders.replaceValues(Secrets.redact(planText));
  }

  static String describe(PlanNode node) {
    if (node instanceof PlanNode.Read read) {
      return "Read " + read.source().describe() + " " + read.outputs();
    }
    if (node instanceof PlanNode.Compute compute) {
      return compute.assignments().stream()
          .map(assignment -> assignment.column() + " = " + assignment.value())
          .collect(joining(", ", "Compute ", ""));
    }
    if (node instanceof PlanNode.Filter filter) {
      return "Filter " + filter.condition();
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return "Aggregate by "
          + aggregate.keys()
          + aggregate.reductions().stream()
              .map(reduction ->
                  " " + reduction.reducer().name() + "(" + reduction.inputs().get(0) + ")")
              .collect(joining(","));
    }
    if (node instanceof PlanNode.Join join) {
      boolean right = join.right().keepsUnmatched();
      String kind =
          join.left().keepsUnmatched() ? (right ? "full" : "left") : (right ? "right" : "inner");
      return "Join %s on %s = %s, %s"
          .formatted(
              join.pairsOff() ? kind + ", pairing rows off," : kind,
              join.left().keys(),
              join.right().keys(),
              join.strategy().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    if (node instanceof PlanNode.Sort sort) {
      if (sort.lanes() != null) {
        return "Sort by %s in lanes, at most %s".formatted(sort.rank(), sort.lanes().count());
      }
      return sort.weight() == null ? "Sort by " + sort.rank() : "Spread by " + sort.weight();
    }
    if (node instanceof PlanNode.Window window) {
      return "Window on runs of "
          + window.keys()
          + window.scans().stream()
              .map(scan ->
                  " %s = %s%s%s"
                      .formatted(
                          scan.output(),
                          scan.backward() ? "backward " : "",
                          scan.function().name(),
                          scan.inputs()))
              .collect(joining(","));
    }
    if (node instanceof PlanNode.Expand expand) {
      return "Expand " + expand.expander().describe() + " " + expand.produced();
    }
    if (node instanceof PlanNode.Gather gather) {
      return "Gather by " + gather.keys();
    }
    if (node instanceof PlanNode.Write write) {
      return "Write "
          + (write.ordered() ? "in order " : "")
          + write.sink().describe()
          + " "
          + write.columns();
    }
    return node instanceof PlanNode.Union ? "Union" : "Discard";
  }
}
