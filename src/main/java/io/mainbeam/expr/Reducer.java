package io.mainbeam.expr;

import io.mainbeam.value.Block;
import java.io.Serializable;

/**
 * Folds the rows of a group into one row with the same columns. As its results are valid inputs,
 * and their order does not matter, the same reducer runs before and after a shuffle. A row whose
 * first value is null changes nothing, and a group with no other rows gives nulls.
 */
public interface Reducer extends Serializable {
  /** What a plan shows. */
  String name();

  Accumulator newAccumulator();

  /** A reducer whose state grows with a group, but which can finish a spilled group in passes. */
  interface MultiPass extends Reducer {
    /**
     * The final result of one group, in bounded memory. Unlike other results, it is no valid input.
     *
     * @param rows all rows of the group, which may be iterated several times
     */
    Block reduceInPasses(Iterable<Block> rows);
  }

  /** The state of all groups, which are numbered from 0. It copies what it keeps. */
  interface Accumulator {
    /** Adds each row to its group; every number in {@code groups} is below {@code groupCount}. */
    void add(Block rows, int[] groups, int groupCount);

    /** The results of the groups from {@code from} up to {@code to}. */
    Block results(int from, int to);

    long sizeInBytes();
  }
}
