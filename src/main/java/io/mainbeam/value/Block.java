package io.mainbeam.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some thousands of rows, by column. Its maker may reuse the memory once the call that received it
 * returns, so whoever keeps rows copies them.
 */
public final class Block {
  /** Names the file and line that a row came from, for an error message. */
  public interface Origin {
    Origin UNKNOWN = row -> null;

    @Nullable String describe(int row);
  }

  /**
   * A block ends with the row at which its variable-length values reach this size. It is the same
   * on every worker, so that a retried task produces the same blocks.
   */
  public static final int MAX_VALUE_BYTES = 1 << 20;

  private final Vector[] columns;
  private final int size;
  private final Origin origin;

  public Block(Vector[] columns, int size, Origin origin) {
    this.columns = columns;
    this.size = size;
    this.origin = origin;
  }

  public Block(Vector[] columns, int size) {
    this(columns, size, Origin.UNKNOWN);
  }

  public int size() {
    return size;
  }

  public Vector[] columns() {
    return columns;
  }

  public Origin origin() {
    return origin;
  }

  /** The columns at the given places. */
  public Block project(int[] places) {
    Vector[] picked = new Vector[places.length];
    for (int i = 0; i < places.length; i++) {
      picked[i] = columns[places[i]];
    }
    return new Block(picked, size, origin);
  }

  /** The given rows. A negative row gives nulls. */
  public Block gather(int[] rows, int count) {
    Vector[] picked = new Vector[columns.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = columns[i].gather(rows, count);
    }
    return new Block(picked, count, row -> rows[row] < 0 ? null : origin.describe(rows[row]));
  }

  /**
   * Like {@link #gather}, for rows that lie far apart in a block much larger than the processor's
   * cache.
   */
  public Block fetch(int[] rows, int count) {
    Vector[] picked = new Vector[columns.length];
    Arrays.setAll(picked, i -> columns[i].fetch(rows, count));
    return new Block(picked, count);
  }

  public Block slice(int from, int to) {
    Vector[] sliced = new Vector[columns.length];
    Arrays.setAll(sliced, i -> columns[i].slice(from, to));
    return new Block(sliced, to - from, row -> origin.describe(from + row));
  }

  public Block reversed() {
    int[] rows = new int[size];
    Arrays.setAll(rows, i -> size - 1 - i);
    return gather(rows, size);
  }

  /** A copy of these rows, then those of a block with the same columns. */
  public Block then(Block other) {
    BlockBuilder both = new BlockBuilder(this);
    both.addAll(other);
    return both.build();
  }

  /** The same rows in memory of their own. */
  public Block copy() {
    return new BlockBuilder(this).build();
  }

  public boolean sameRows(int row, int otherRow) {
    for (Vector column : columns) {
      if (!column.sameAt(row, column, otherRow)) {
        return false;
      }
    }
    return true;
  }

  /** What a copy would take. */
  public long sizeInBytes() {
    return (long) size * columns.length * Long.BYTES + countValueBytes();
  }

  /** The same rows, in blocks that end at {@link #MAX_VALUE_BYTES}. They share this one's heaps. */
  public List<Block> splitByBytes() {
    if (countValueBytes() < MAX_VALUE_BYTES) {
      return List.of(this);
    }
    List<Block> blocks = new ArrayList<>();
    long bytes = 0;
    for (int row = 0, from = 0; row < size; row++) {
      for (Vector column : columns) {
        bytes += column.holdsBytes() ? column.length(row) : 0;
      }
      if (bytes >= MAX_VALUE_BYTES || row == size - 1) {
        blocks.add(slice(from, row + 1));
        from = row + 1;
        bytes = 0;
      }
    }
    return List.copyOf(blocks);
  }

  private long countValueBytes() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.countBytes(size);
    }
    return bytes;
  }

  /** These columns, then those of a block with as many rows. */
  public Block beside(Block other) {
    Vector[] both = Arrays.copyOf(columns, columns.length + other.columns.length);
    System.arraycopy(other.columns, 0, both, columns.length, other.columns.length);
    return new Block(both, size, origin);
  }
}
