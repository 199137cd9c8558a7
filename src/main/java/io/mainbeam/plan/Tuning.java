package io.mainbeam.plan;

import java.io.Serializable;

/**
 * The sizes that a job works in. None of them changes a result.
 *
 * @param leastSplitBytes below this, a part of the input is not worth a task
 * @param splitBytes the most that one call reads, as Spark buffers all that a call emits
 * @param memoryBytes the upper limit of one table or buffer; a worker lowers it to fit its heap
 * @param broadcastBytes the largest join side that is sent to every worker
 */
public record Tuning(
    int blockRows,
    long leastSplitBytes,
    long splitBytes,
    long memoryBytes,
    long broadcastBytes,
    boolean appliesRules)
    implements Serializable {
  public static final Tuning DEFAULT =
      new Tuning(2048, 1 << 20, 64 << 20, 48 << 20, 64 << 20, true);

  private static final int BUCKETS_FOR_PARALLELISM = 32;
  private static final int MOST_BUCKETS = 1 << 14;
  private static final int HEAP_TO_BROADCAST_RATIO = 14;

  /** Lowers {@code broadcastBytes} so that a broadcast table fits a heap of {@code heapBytes}. */
  public Tuning limitBroadcasts(long heapBytes) {
    return new Tuning(
        blockRows,
        leastSplitBytes,
        splitBytes,
        memoryBytes,
        Math.min(broadcastBytes, heapBytes / HEAP_TO_BROADCAST_RATIO),
        appliesRules);
  }

  /** Into how many parts to shuffle, so that each fits in memory and all workers are busy. */
  public int bucketsFor(double bytes) {
    double busy = Math.min(BUCKETS_FOR_PARALLELISM, bytes / (double) leastSplitBytes);
    return (int) Math.min(MOST_BUCKETS, Math.max(busy, bytes / (double) memoryBytes) + 1);
  }
}
