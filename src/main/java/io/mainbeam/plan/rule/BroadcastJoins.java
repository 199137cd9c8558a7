package io.mainbeam.plan.rule;

import com.google.common.collect.Lists;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.PlanNode.Join.Strategy;
import io.mainbeam.plan.Sizes;
import io.mainbeam.plan.Stage;
import io.mainbeam.plan.Tuning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends the small side of a join to every worker, so that the large side needs no shuffle. */
final class BroadcastJoins {
  /** A row in a table costs memory beyond its values, so many tiny rows are too large as well. */
  private static final int LEAST_BYTES_PER_ROW = 24;

  private BroadcastJoins() {}

  /** The smaller side of a join, and its estimated size. */
  private record Candidate(PlanNode.Join join, boolean isLeft, double bytes) {
    static Candidate of(PlanNode.Join join, Sizes sizes) {
      double left = bytesToSend(join.left(), sizes);
      double right = bytesToSend(join.right(), sizes);
      return new Candidate(join, left < right, Math.min(left, right));
    }
  }

  static Plan apply(Plan plan, Tuning tuning) {
    Sizes sizes = new Sizes();
    boolean hasStream = plan.isUnbounded();
    List<PlanNode.Join> joins = plan.nodesOf(PlanNode.Join.class);
    Map<Integer, Strategy> strategies = new HashMap<>();
    Map<Integer, String> reasons = new HashMap<>();
    List<Candidate> candidates = new ArrayList<>();
    for (PlanNode.Join join : joins) {
      if (!hasStream || !join.isUnbounded()) {
        candidates.add(Candidate.of(join, sizes));
      } else if (join.left().input().isUnbounded() && join.right().input().isUnbounded()) {
        reasons.put(join.id(), "shuffles by window: neither side ends");
      } else {
        strategies.put(join.id(), getBroadcast(join.right().input().isUnbounded()));
        reasons.put(join.id(), "has each worker read the side that ends, as the job starts");
      }
    }
    addAcyclicBroadcasts(
        plan,
        candidates.stream()
            .filter(side -> side.bytes() <= (double) tuning.broadcastBytes())
            .toList(),
        strategies);
    for (Candidate candidate : candidates) {
      PlanNode.Join join = candidate.join();
      boolean broadcasts = strategies.containsKey(join.id());
      String reason = explainChoice(candidate, broadcasts, tuning);
      if (!broadcasts && isProduct(join)) {
        boolean left = bytes(join.left(), sizes) < bytes(join.right(), sizes);
        strategies.put(join.id(), left ? Strategy.COPY_LEFT : Strategy.COPY_RIGHT);
        reason +=
            "; with no key to part the rows by, its %s side goes to every bucket"
                .formatted(left ? "left" : "right");
      }
      reasons.put(join.id(), reason);
    }
    return applyStrategies(plan, strategies)
        .explained(
            "BroadcastJoins",
            joins.stream().map(join -> join.label() + " " + reasons.get(join.id())).toList());
  }

  /**
   * Adds, in order, each broadcast that leaves no stages waiting for each other. Usually all do, so
   * it tests them together and bisects on failure.
   */
  private static void addAcyclicBroadcasts(
      Plan plan, List<Candidate> candidates, Map<Integer, Strategy> strategies) {
    candidates.forEach(side -> strategies.put(side.join().id(), getBroadcast(side.isLeft())));
    if (candidates.isEmpty() || Stage.inOrder(applyStrategies(plan, strategies)).isPresent()) {
      return;
    }
    candidates.forEach(side -> strategies.remove(side.join().id()));
    if (candidates.size() > 1) {
      Lists.partition(candidates, (candidates.size() + 1) / 2)
          .forEach(half -> addAcyclicBroadcasts(plan, half, strategies));
    }
  }

  private static String explainChoice(Candidate candidate, boolean broadcasts, Tuning tuning) {
    String side = "its %s side".formatted(candidate.isLeft() ? "left" : "right");
    String size = "about %s MB".formatted((long) Math.ceil(candidate.bytes() / (1 << 20)));
    String limit = "the %s MB limit".formatted(tuning.broadcastBytes() >> 20);
    if (broadcasts) {
      return "broadcasts %s: it is at most %s, under %s".formatted(side, size, limit);
    }
    if (Double.isInfinite(candidate.bytes())) {
      return "shuffles: each side keeps its unmatched rows, or comes from a join of unknown size";
    }
    return candidate.bytes() > (double) tuning.broadcastBytes()
        ? "shuffles: %s may be %s, over %s".formatted(side, size, limit)
        : "shuffles: %s is not complete until the other has been read".formatted(side);
  }

  private static Strategy getBroadcast(boolean isLeft) {
    return isLeft ? Strategy.BROADCAST_LEFT : Strategy.BROADCAST_RIGHT;
  }

  private static Plan applyStrategies(Plan plan, Map<Integer, Strategy> strategies) {
    return plan.rewrite(node ->
        node instanceof PlanNode.Join join
            ? new PlanNode.Join(
                join.label(),
                join.left(),
                join.right(),
                strategies.getOrDefault(join.id(), join.strategy()))
            : node);
  }

  private static boolean isProduct(PlanNode.Join join) {
    return join.left().keys().isEmpty()
        && !join.left().keepsUnmatched()
        && !join.right().keepsUnmatched();
  }

  private static double bytes(PlanNode.Side side, Sizes sizes) {
    Sizes.Size size = sizes.of(side.input(), side.carried());
    return Math.max(size.bytes(), size.rows() * LEAST_BYTES_PER_ROW);
  }

  // No worker could tell that a broadcast row found no partner on any other.
  private static double bytesToSend(PlanNode.Side side, Sizes sizes) {
    return side.keepsUnmatched() || !sizes.of(side.input(), side.carried()).bounded()
        ? Double.POSITIVE_INFINITY
        : bytes(side, sizes);
  }
}
