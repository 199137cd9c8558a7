package io.mainbeam.value;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Collects copies of rows from other blocks. */
public final class BlockBuilder {
  private final VectorBuilder[] columns;
  private int size;

  public BlockBuilder(List<ValueType> types) {
    columns = types.stream().map(type -> new VectorBuilder(type, 16)).toArray(VectorBuilder[]::new);
  }

  /** Starts with a copy of some rows. */
  BlockBuilder(Block first) {
    columns =
        Stream.of(first.columns())
            .map(column -> new VectorBuilder(column.holdsBytes(), first.size()))
            .toArray(VectorBuilder[]::new);
    addAll(first);
  }

  /** Starts again in the same memory, which ends the life of what was built. */
  public void clear() {
    Stream.of(columns).forEach(VectorBuilder::clear);
    size = 0;
  }

  public int size() {
    return size;
  }

  public long sizeInBytes() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.sizeInBytes();
    }
    return bytes;
  }

  /** Whether the rows have reached {@link Block#MAX_VALUE_BYTES}. */
  public boolean isFull() {
    return VectorBuilder.areFull(columns);
  }

  public void add(Vector[] source, int row) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(source[i], row);
    }
    size++;
  }

  /** Adds the rows listed in {@code rows}, from index {@code from} up to {@code to}. */
  public void add(Block source, int[] rows, int from, int to) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(source.columns()[i], rows, from, to);
    }
    size += to - from;
  }

  public void addAll(Block source) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].addAll(source.columns()[i], source.size());
    }
    size += source.size();
  }

  public void addNulls() {
    for (VectorBuilder column : columns) {
      column.addNull();
    }
    size++;
  }

  /** The rows so far, without a copy. */
  public Block build() {
    Vector[] built = new Vector[columns.length];
    Arrays.setAll(built, i -> columns[i].build());
    return new Block(built, size);
  }
}
