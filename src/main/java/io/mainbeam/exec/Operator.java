package io.mainbeam.exec;

import io.mainbeam.plan.Tuning;
import io.mainbeam.value.Block;

/** Takes the blocks on one edge of a stage. */
interface Operator {
  /** Hears the number of the split, bucket or segment that the next rows come from. */
  default void startElement(int number) {}

  void accept(Block block);

  /** Sends on what it holds. The operators above it have finished by then. */
  default void finish() {}

  default void abort() {}

  /** Takes any number of rows, in blocks of the usual size. */
  default void acceptAll(Block rows, Tuning tuning) {
    for (int from = 0; from < rows.size(); from += tuning.blockRows()) {
      acceptSplit(rows.slice(from, Math.min(rows.size(), from + tuning.blockRows())));
    }
  }

  /** Takes a block whose values may exceed {@link Block#MAX_VALUE_BYTES}. */
  default void acceptSplit(Block rows) {
    for (Block block : rows.splitByBytes()) {
      accept(block);
    }
  }
}
