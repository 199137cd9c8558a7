package io.mainbeam.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that happens to rows between a read or a channel and the next channel. It runs as one step.
 * The nodes after a union belong to the stage of each of its inputs.
 *
 * @param input null if the head is a read
 */
public record Stage(PlanNode head, @Nullable Channel input, List<Edge> edges)
    implements Serializable {

  /** The plan's stages, each after those that it waits for; none if some wait for each other. */
  public static Optional<List<Stage>> inOrder(Plan plan) {
    Map<Integer, List<Edge>> edgesFrom = plan.edgesFrom();
    List<Stage> waiting = new ArrayList<>();
    for (PlanNode node : plan.nodes()) {
      if (IntStream.range(0, node.inputs().size())
          .allMatch(input -> new Edge(node, input).leavesStage())) {
        List<Edge> edges = new ArrayList<>();
        collect(node, edgesFrom, new HashSet<>(), edges);
        Channel input = node.inputs().isEmpty() ? null : new Edge(node, 0).channels().get(0);
        if (node instanceof PlanNode.Sort sort && sort.sample() == null) {
          waiting.add(new Stage(node, input, List.of()));
          input = Channel.buckets(node);
        }
        waiting.add(new Stage(node, input, edges));
      }
    }
    return sortTopologically(waiting);
  }

  /** Whether this is the first half of a sort, which sends each row to its range's bucket. */
  public boolean dealsRanges() {
    return head instanceof PlanNode.Sort && readsSegments();
  }

  public boolean readsSegments() {
    return Channel.segments(head).equals(input);
  }

  public List<Channel> exits() {
    if (dealsRanges()) {
      return List.of(Channel.buckets(head));
    }
    return Stream.concat(
            edges.stream()
                .flatMap(edge ->
                    edge.to().isDelegated()
                        ? Stream.of(Channel.connector(edge.to()))
                        : edge.channels().stream())
                .distinct(),
            endsBranch() || reportsInputs() ? Stream.of(Channel.PUBLISH) : Stream.empty())
        .toList();
  }

  /** The nodes in this stage that read a broadcast. */
  public List<PlanNode> broadcastReaders() {
    return Stream.concat(
            readsSegments() ? Stream.of(head) : Stream.empty(),
            edges.stream().filter(Edge::readsBroadcast).map(Edge::to))
        .toList();
  }

  /** Whether a branch of the plan ends in this stage. */
  public boolean endsBranch() {
    return edges.stream()
        .anyMatch(
            edge -> edge.to() instanceof PlanNode.Write || edge.to() instanceof PlanNode.Discard);
  }

  private boolean reportsInputs() {
    return edges.stream()
        .anyMatch(edge ->
            edge.to() instanceof PlanNode.Expand expand
                && expand.expander().reportsInputs()
                && !expand.isUnbounded());
  }

  /** Always takes the first stage whose channels are complete. */
  private static Optional<List<Stage>> sortTopologically(List<Stage> stages) {
    List<List<Channel>> exits = stages.stream().map(Stage::exits).toList();
    Multiset<Channel> writers = HashMultiset.create(Iterables.concat(exits));
    ListMultimap<Channel, Integer> readers = ArrayListMultimap.create();
    int[] pendingCounts = new int[stages.size()];
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int index = 0; index < stages.size(); index++) {
      for (Channel channel : stages.get(index).listAwaitedChannels()) {
        readers.put(channel, index);
        pendingCounts[index] += writers.count(channel);
      }
      if (pendingCounts[index] == 0) {
        ready.add(index);
      }
    }
    List<Stage> ordered = new ArrayList<>();
    while (!ready.isEmpty()) {
      int index = ready.remove();
      ordered.add(stages.get(index));
      for (Channel exit : exits.get(index)) {
        for (int reader : readers.get(exit)) {
          if (--pendingCounts[reader] == 0) {
            ready.add(reader);
          }
        }
      }
    }
    return ordered.size() == stages.size() ? Optional.of(ordered) : Optional.empty();
  }

  private List<Channel> listAwaitedChannels() {
    return Stream.concat(
            Stream.ofNullable(input), broadcastReaders().stream().map(Channel::broadcast))
        .toList();
  }

  private static void collect(
      PlanNode node, Map<Integer, List<Edge>> edgesFrom, Set<Integer> seen, List<Edge> into) {
    if (seen.add(node.id())) {
      for (Edge edge : requireNonNull(edgesFrom.get(node.id()))) {
        into.add(edge);
        if (!edge.leavesStage()) {
          collect(edge.to(), edgesFrom, seen, into);
        }
      }
    }
  }
}
