package io.mainbeam.exec;

import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import java.util.function.LongSupplier;

/**
 * Reduces rows, starting a new table whenever one is full; a later pass must then finish the
 * groups.
 */
final class GroupingPass implements Operator {
  /** While reducing saves too little, this many blocks pass unreduced for each that is tried. */
  private static final int PASSED_FOR_EACH_TRIED = 16;

  private static final double LEAST_FILL_TO_JUDGE = 0.125;

  private final PlanNode.Aggregate aggregate;
  private final LongSupplier maxBytes;
  private final MemoryBudget budget;
  private final Operator next;
  private Grouping table;
  private long rowsInTable;
  private int blocksToPass;

  GroupingPass(
      PlanNode.Aggregate aggregate, LongSupplier maxBytes, MemoryBudget budget, Operator next) {
    this.maxBytes = maxBytes;
    this.aggregate = aggregate;
    this.budget = budget;
    this.next = next;
    table = new Grouping(aggregate);
  }

  @Override
  public void accept(Block block) {
    if (blocksToPass > 0) {
      blocksToPass--;
      next.accept(block);
      return;
    }
    int groupsBefore = table.size();
    table.add(block);
    rowsInTable += block.size();
    double fill = (double) table.sizeInBytes() / (double) maxBytes.getAsLong();
    double keptOfAll = (double) table.size() / (double) rowsInTable;
    double keptOfBlock = (double) (table.size() - groupsBefore) / block.size();
    // The block counts too, as keys that come round again are new all through their first round.
    double saved = 1 - Math.min(keptOfAll, keptOfBlock);
    // A full table should save half of its rows, and one that is filling a part of that.
    if (fill > LEAST_FILL_TO_JUDGE && saved < fill / 2) {
      blocksToPass = PASSED_FOR_EACH_TRIED;
    }
    if (fill > 1) {
      flush();
    }
  }

  @Override
  public void finish() {
    flush();
    next.finish();
  }

  private void flush() {
    table.drain(budget, next);
    table = new Grouping(aggregate);
    rowsInTable = 0;
  }
}
