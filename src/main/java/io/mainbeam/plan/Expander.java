package io.mainbeam.plan;

import io.mainbeam.value.Block;
import io.mainbeam.value.VectorBuilder;
import java.io.Serializable;

/** Turns each row into any number of rows, with columns of its own making. */
public interface Expander extends Serializable {
  /** What a plan shows. */
  String describe();

  /** About how many rows one row becomes; too many is the safer mistake. */
  default double growth() {
    return 1;
  }

  /** Whether {@link #growth} is a limit and no guess, so that the rows may be broadcast. */
  default boolean neverExceedsGrowth() {
    return false;
  }

  /** Whether it calls {@link Output#reportInput}. */
  default boolean reportsInputs() {
    return false;
  }

  /** Prepares one thread. Only the produced columns at the given places are in use. */
  Worker start(int[] wanted);

  /** Works on one thread's rows. */
  interface Worker {
    /** Reports a bad row by throwing MainBeamException; rows that it gave before that stay. */
    void expand(Block arguments, int row, Output out);

    /** Frees what it holds, after success or failure. It never throws. */
    default void close() {}
  }

  /** Takes the rows that one row becomes, in their order. */
  interface Output extends Source.Receiver {
    /** Takes one value of a produced column, for the row that {@link #endRow} then adds. */
    VectorBuilder column(int place);

    /** Adds a row. Each wanted column must have been given its value. */
    void endRow();

    /** Reports a file that the job reads, so that no output replaces it. */
    default void reportInput(String path) {}

    /** Adds many rows at once, with just the wanted columns. */
    @Override
    void accept(Block rows);
  }
}
