package io.mainbeam.plan;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Block;
import java.io.Serializable;
import java.util.List;

/**
 * Rows from outside. Its last column is an Integer that grows with the rows' order, and is the same
 * however the source is split.
 */
public interface Source extends Serializable {
  /** What a plan shows, such as {@code text /data/orders.txt}. */
  String describe();

  /** The paths of the files that it reads, which no sink may remove or replace. */
  List<String> files();

  /** How many of its last columns tell where a row came from, and not what it holds. */
  default int originColumns() {
    return 1;
  }

  /** About how many bytes the given columns hold in all; too many is the safer mistake. */
  long estimateBytes(int[] columns);

  /**
   * At least one split, in the rows' order, each of about the given size or less where possible.
   */
  List<Split> split(long bytes);

  /**
   * Like {@link #split}, for a sample: the splits are cheap to start, and a few may misread their
   * rows or fail.
   */
  default List<Split> glimpses(long bytes) {
    return split(bytes);
  }

  /** About how many bytes reading all of it goes through. */
  default long sizeInBytes(Tuning tuning) {
    return split(tuning.splitBytes()).stream().mapToLong(Split::sizeInBytes).sum();
  }

  /** Whether its rows never end. The column before the position is then their event time. */
  default boolean isUnbounded() {
    return false;
  }

  /** A source that the engine reads by its own means. */
  interface Delegated extends Source {
    /** Enough that a join shuffles it, and into many buckets. */
    long UNKNOWN_BYTES = 16L << 30;

    @Override
    default List<String> files() {
      return List.of();
    }

    @Override
    default long estimateBytes(int[] columns) {
      return UNKNOWN_BYTES;
    }

    @Override
    default List<Split> split(long bytes) {
      throw new MainBeamException(NOT_SUPPORTED, "only a running job can read " + describe())
          .withFix("try the transforms below it in a unit test, whose data set takes its place");
    }
  }

  /** A part that one thread reads. It travels alone, so it holds all that it needs. */
  interface Split extends Serializable {
    long sizeInBytes();

    /**
     * Gives the rows to the receiver, in blocks of at most {@code blockRows} with the given
     * columns.
     */
    void read(int[] columns, int blockRows, Receiver receiver);
  }

  /** Takes what a split holds. */
  interface Receiver {
    void accept(Block block);

    /**
     * Counts something for the closing table, in words that follow a number: "short lines padded".
     */
    void note(String what, long count);
  }
}
