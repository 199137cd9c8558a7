package io.mainbeam.plan;

import java.io.Serializable;

/** A way for packets from one stage to another, named after the node that they go to. */
public record Channel(Kind kind, int node) implements Serializable {
  /** Leads to the last step. */
  public static final Channel PUBLISH = new Channel(Kind.BUCKETS, -1);

  public enum Kind {
    /** One call gets all the packets of a bucket. */
    BUCKETS,
    /** The packets wait where they are for the node's broadcast; one call gets one. */
    SEGMENTS,
    /** Every worker gets all the packets. */
    BROADCAST,
    /** One call gets the packets of a stream's key once their window has closed. */
    WINDOWS,
    /** Says how many rows were sent to each window. */
    TALLIES,
    /** A delegated sink takes the packets' rows. */
    CONNECTOR,
    /** Says which positions of a source can be committed at which watermark. */
    OFFSETS
  }

  public static Channel buckets(PlanNode node) {
    return new Channel(Kind.BUCKETS, node.id());
  }

  public static Channel segments(PlanNode node) {
    return new Channel(Kind.SEGMENTS, node.id());
  }

  public static Channel windows(PlanNode node) {
    return new Channel(Kind.WINDOWS, node.id());
  }

  public static Channel tallies(PlanNode node) {
    return new Channel(Kind.TALLIES, node.id());
  }

  public static Channel offsets(PlanNode node) {
    return new Channel(Kind.OFFSETS, node.id());
  }

  public static Channel connector(PlanNode node) {
    return new Channel(Kind.CONNECTOR, node.id());
  }

  public static Channel broadcast(PlanNode node) {
    return new Channel(Kind.BROADCAST, node.id());
  }
}
