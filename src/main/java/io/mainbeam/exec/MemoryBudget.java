package io.mainbeam.exec;

import io.mainbeam.plan.Edge;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Stage;
import io.mainbeam.plan.Tuning;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What one task may hold in memory: an equal share of this JVM's heap, divided among the buffers of
 * its stage. The limits shrink as more tasks start, so operators read them at each block.
 */
final class MemoryBudget {
  /** The heap that the engine, the plan and the blocks in flight need. */
  private static final long RESERVED_BYTES = 64 << 20;

  private static final long MIN_BUFFER_BYTES = 256 << 10;

  /** Leaves room for an array's old copy while it grows, and for packets that await a stage. */
  private static final int MIN_HEAP_TO_BUFFER_RATIO = 9;

  /** An array that grows by doubling takes up to twice its content. */
  private static final int CAPACITY_FACTOR = 2;

  private static final int BUFFERS_PER_BUCKET = 2;

  private static final AtomicInteger RUNNING_TASK_COUNT = new AtomicInteger();

  /** Measured, as no engine reports its slots to a task, and they need not match the cores. */
  private static final AtomicInteger PEAK_TASK_COUNT = new AtomicInteger(1);

  private final Tuning tuning;
  private final long singleTaskBufferBytes;

  MemoryBudget(Tuning tuning, Stage stage) {
    this.tuning = tuning;
    long heapBytes = Runtime.getRuntime().maxMemory();
    singleTaskBufferBytes =
        (heapBytes - Math.min(RESERVED_BYTES, heapBytes / 2))
            / Math.max(MIN_HEAP_TO_BUFFER_RATIO, CAPACITY_FACTOR * countBuffers(stage));
  }

  /** Runs {@code work} as one of the JVM's concurrent tasks. */
  static void runTask(Runnable work) {
    PEAK_TASK_COUNT.accumulateAndGet(RUNNING_TASK_COUNT.incrementAndGet(), Math::max);
    try {
      work.run();
    } finally {
      RUNNING_TASK_COUNT.decrementAndGet();
    }
  }

  int getBlockRows() {
    return tuning.blockRows();
  }

  /** What one table or buffer may hold before it is flushed or spilled. */
  long getBufferBytes() {
    return Math.min(
        tuning.memoryBytes(),
        Math.max(MIN_BUFFER_BYTES, singleTaskBufferBytes / PEAK_TASK_COUNT.get()));
  }

  /**
   * What a bucket's table or sorted run may hold: buckets are planned to fit a buffer, but only by
   * an estimate.
   */
  long getBucketBytes() {
    return BUFFERS_PER_BUCKET * getBufferBytes();
  }

  private static int countBuffers(Stage stage) {
    int count = stage.input() == null || stage.readsSegments() ? 0 : BUFFERS_PER_BUCKET;
    for (Edge edge : stage.edges()) {
      if (edge.leavesStage()) {
        // An aggregate has a table before its shuffle.
        count += edge.to() instanceof PlanNode.Aggregate ? 2 : 1;
      }
    }
    return count;
  }
}
