package io.mainbeam.plan.rule;

import static java.util.Objects.requireNonNull;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.SampledSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Drops the columns that reach no output, so that they are never parsed, computed or shuffled. */
final class PruneColumns {
  private PruneColumns() {}

  static Plan apply(Plan plan, boolean explain) {
    Map<Integer, Set<Column>> needed = new HashMap<>();
    Function<PlanNode, Set<Column>> neededOf =
        node -> needed.computeIfAbsent(node.id(), id -> new HashSet<>());
    Map<Integer, PlanNode> pruned = new HashMap<>();
    Set<Integer> idle = new HashSet<>();
    List<PlanNode> nodes = plan.nodes();
    for (int index = nodes.size() - 1; index >= 0; index--) {
      PlanNode node = nodes.get(index);
      if (node instanceof PlanNode.Window window
          && window.scans().stream()
              .map(PlanNode.Scan::output)
              .noneMatch(neededOf.apply(node)::contains)) {
        neededOf.apply(window.input()).addAll(neededOf.apply(node));
        idle.add(node.id());
        // Each window has a sort of its own, until RemoveSorts runs.
        if (window.input() instanceof PlanNode.Sort sort) {
          idle.add(sort.id());
        }
      } else if (idle.contains(node.id())) {
        neededOf.apply(node.inputs().get(0)).addAll(neededOf.apply(node));
      } else {
        pruned.put(node.id(), prune(node, neededOf.apply(node), neededOf));
      }
    }
    Plan result =
        plan.rewrite(node -> {
          if (idle.contains(node.id())) {
            return node.inputs().get(0);
          }
          PlanNode narrow = requireNonNull(pruned.get(node.id())).withInputs(node.inputs());
          return narrow instanceof PlanNode.Compute compute && compute.assignments().isEmpty()
              ? compute.input()
              : narrow;
        });
    return explain ? result.explained("PruneColumns", reasons(result)) : result;
  }

  /** Narrows a node to the wanted columns, and records what it then needs of its inputs. */
  private static PlanNode prune(
      PlanNode node, Set<Column> wanted, Function<PlanNode, Set<Column>> neededOf) {
    if (node instanceof PlanNode.Read read) {
      return new PlanNode.Read(
          read.label(), read.source(), read.available(), keep(read.outputs(), wanted));
    }
    Set<Column> needed = neededOf.apply(node.inputs().get(0));
    if (node instanceof PlanNode.Compute compute) {
      Set<Column> live = new HashSet<>(wanted);
      List<PlanNode.Assignment> kept = compute.needed(live);
      needed.addAll(live);
      return new PlanNode.Compute(compute.label(), compute.input(), kept);
    }
    if (node instanceof PlanNode.Filter filter) {
      List<Column> outputs = keep(filter.outputs(), wanted);
      needed.addAll(outputs);
      filter.condition().collectColumns(needed);
      return new PlanNode.Filter(filter.label(), filter.input(), filter.condition(), outputs);
    }
    if (node instanceof PlanNode.Union union) {
      PlanNode.Union narrow = union.keeping(wanted);
      for (int input = 0; input < union.inputs().size(); input++) {
        neededOf.apply(union.inputs().get(input)).addAll(narrow.sources().get(input));
      }
      return narrow;
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      List<PlanNode.Reduction> kept =
          aggregate.reductions().stream()
              .filter(reduction -> !Collections.disjoint(reduction.outputs(), wanted))
              .toList();
      PlanNode.Aggregate narrow =
          new PlanNode.Aggregate(
              aggregate.label(),
              aggregate.input(),
              aggregate.keys(),
              kept,
              aggregate.rowWhenEmpty());
      needed.addAll(narrow.read());
      return narrow;
    }
    if (node instanceof PlanNode.Join join) {
      return new PlanNode.Join(
          join.label(),
          prune(join.left(), wanted, neededOf),
          prune(join.right(), wanted, neededOf),
          join.strategy());
    }
    if (node instanceof PlanNode.Sort sort) {
      PlanNode.Sort narrow =
          new PlanNode.Sort(
              sort.label(),
              sort.input(),
              sort.rank(),
              sort.weight(),
              sort.lanes(),
              keep(sort.outputs(), wanted),
              sort.sample());
      if (sort.sample() != null) {
        neededOf.apply(sort.sample().input()).add(sort.rank());
      }
      needed.addAll(narrow.carried());
      return narrow;
    }
    if (node instanceof PlanNode.Window window) {
      PlanNode.Window narrow =
          new PlanNode.Window(
              window.label(),
              window.input(),
              window.keys(),
              window.scans().stream().filter(scan -> wanted.contains(scan.output())).toList(),
              keep(window.passed(), wanted),
              window.inOnePass());
      needed.addAll(narrow.carried());
      return narrow;
    }
    if (node instanceof PlanNode.Expand expand) {
      PlanNode.Expand narrow =
          expand.keeping(keep(expand.passed(), wanted), keep(expand.produced(), wanted));
      needed.addAll(narrow.passed());
      needed.addAll(narrow.arguments());
      return narrow;
    }
    if (node instanceof PlanNode.Gather gather) {
      PlanNode.Gather narrow =
          new PlanNode.Gather(
              gather.label(),
              gather.input(),
              gather.keys(),
              keep(gather.outputs(), wanted),
              gather.isForWriting());
      needed.addAll(narrow.carried());
      return narrow;
    }
    if (node instanceof PlanNode.Write write) {
      needed.addAll(write.columns());
    }
    return node;
  }

  private static PlanNode.Side prune(
      PlanNode.Side side, Set<Column> wanted, Function<PlanNode, Set<Column>> neededOf) {
    PlanNode.Side narrow = side.withOutputs(keep(side.outputs(), wanted));
    neededOf.apply(side.input()).addAll(narrow.carried());
    return narrow;
  }

  private static List<Column> keep(List<Column> columns, Set<Column> wanted) {
    return columns.stream().filter(wanted::contains).toList();
  }

  private static List<String> reasons(Plan plan) {
    List<String> reasons = new ArrayList<>();
    for (PlanNode.Read read : plan.nodesOf(PlanNode.Read.class)) {
      List<Column> fields =
          read.available().subList(0, read.available().size() - read.source().originColumns());
      long kept = fields.stream().filter(read.outputs()::contains).count();
      if (kept < fields.size() && !(read.source() instanceof SampledSource)) {
        reasons.add(
            "%s keeps %s of %s columns: the others reach no output"
                .formatted(read.label(), kept, fields.size()));
      }
    }
    return reasons;
  }
}
