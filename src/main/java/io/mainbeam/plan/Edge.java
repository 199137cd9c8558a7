package io.mainbeam.plan;

import java.io.Serializable;
import java.util.List;

/** The way into one input of a node. */
public record Edge(PlanNode to, int input) implements Serializable {
  public PlanNode from() {
    return to.inputs().get(input);
  }

  /** The channels by which the rows leave their stage here, if they do. */
  public List<Channel> channels() {
    if (isSampledAhead()) {
      return List.of(input == 0 ? Channel.buckets(to) : Channel.broadcast(to));
    }
    if (to instanceof PlanNode.Sort
        || (to instanceof PlanNode.Window window && !window.inOnePass())) {
      return List.of(Channel.segments(to), Channel.broadcast(to));
    }
    if (to instanceof PlanNode.Join join && join.broadcastInput() >= 0) {
      return join.broadcastInput() == input ? List.of(Channel.broadcast(to)) : List.of();
    }
    if (to instanceof PlanNode.Aggregate aggregate && aggregate.isGathered()) {
      return List.of();
    }
    if (!to.windowKeys().isEmpty() && to.isUnbounded()) {
      return List.of(Channel.windows(to), Channel.tallies(to));
    }
    return to instanceof PlanNode.Aggregate || to instanceof PlanNode.Join
        ? List.of(Channel.buckets(to))
        : List.of();
  }

  /** Whether the rows need a broadcast before they can go this way. */
  public boolean readsBroadcast() {
    return isSampledAhead() ? input == 0 : to instanceof PlanNode.Join && !leavesStage();
  }

  private boolean isSampledAhead() {
    return to instanceof PlanNode.Sort sort && sort.sample() != null;
  }

  public boolean waitsForWindow() {
    return channels().contains(Channel.windows(to));
  }

  public boolean leavesStage() {
    return !channels().isEmpty();
  }
}
