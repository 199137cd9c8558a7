package io.mainbeam.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph of nodes, by its ends, and the decisions that shaped it. */
public record Plan(List<PlanNode> roots, List<Decision> decisions) {
  /** What a rule did or declined to do, and why. */
  public record Decision(String rule, String reason) {}

  /** Every node once, each after its inputs. */
  public List<PlanNode> nodes() {
    Map<Integer, PlanNode> seen = new LinkedHashMap<>();
    roots.forEach(root -> visit(root, seen));
    return List.copyOf(seen.values());
  }

  /** The edges that leave each node, by the id of its label. */
  public Map<Integer, List<Edge>> edgesFrom() {
    Map<Integer, List<Edge>> edges = new HashMap<>();
    for (PlanNode node : nodes()) {
      edges.put(node.id(), new ArrayList<>());
      for (int input = 0; input < node.inputs().size(); input++) {
        Edge edge = new Edge(node, input);
        requireNonNull(edges.get(edge.from().id())).add(edge);
      }
    }
    return edges;
  }

  /** Replaces each node, inputs first. The node that is offered already has its new inputs. */
  public Plan rewrite(UnaryOperator<PlanNode> replace) {
    Map<Integer, PlanNode> replaced = new HashMap<>();
    Function<PlanNode, PlanNode> replacement = node -> requireNonNull(replaced.get(node.id()));
    for (PlanNode node : nodes()) {
      replaced.put(
          node.id(),
          replace.apply(node.withInputs(node.inputs().stream().map(replacement).toList())));
    }
    return new Plan(roots.stream().map(replacement).toList(), decisions);
  }

  public Plan explained(String rule, List<String> reasons) {
    return new Plan(
        roots,
        Stream.concat(
                decisions.stream(), reasons.stream().map(reason -> new Decision(rule, reason)))
            .toList());
  }

  /** A rule numbers its new nodes from here on. */
  public int lastId() {
    return nodes().stream().mapToInt(PlanNode::id).max().orElse(0);
  }

  public boolean isUnbounded() {
    return nodesOf(PlanNode.Read.class).stream().anyMatch(read -> read.source().isUnbounded());
  }

  public <T extends PlanNode> List<T> nodesOf(Class<T> kind) {
    return nodes().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Adds nodes in post-order. It is iterative, as a plan may be thousands of nodes deep. */
  private static void visit(PlanNode root, Map<Integer, PlanNode> seen) {
    Deque<PlanNode> path = new ArrayDeque<>(List.of(root));
    while (!path.isEmpty()) {
      PlanNode node = path.element();
      for (PlanNode input : node.inputs()) {
        if (!seen.containsKey(input.id())) {
          path.push(input);
          break;
        }
      }
      if (path.element().id() == node.id()) {
        seen.putIfAbsent(node.id(), path.pop());
      }
    }
  }

  /** The input files that are known before launch. */
  public Set<String> inputFiles() {
    return nodesOf(PlanNode.Read.class).stream()
        .flatMap(read -> read.source().files().stream())
        .collect(Collectors.toSet());
  }
}
