package io.mainbeam.exec;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.KeyTable;
import io.mainbeam.value.PackedRows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The rows of one side of a join, by key. Once filled, many threads may read it. */
final class JoinTable {
  static final int NO_ROW = -1;

  private final int[] keyPlaces;
  private final int[] outputPlaces;
  private final KeyTable keys;
  private final PackedRows packing;
  private final BlockBuilder rows;

  /** Each key's first and last row, and each row's successor with the same key. */
  private int[] first = new int[0];

  private int[] last = new int[0];
  private int[] following = new int[0];

  JoinTable(PlanNode.Side side) {
    keyPlaces = IntStream.range(0, side.keys().size()).toArray();
    outputPlaces = Column.places(side.outputs(), side.carried());
    keys = new KeyTable(Column.types(side.keys()));
    packing = new PackedRows(Column.types(side.outputs()), 0);
    rows = new BlockBuilder(packing.types());
  }

  void add(Block carried) {
    int knownKeys = keys.size();
    int[] numbers = keys.findOrAdd(carried.project(keyPlaces));
    int knownRows = rows.size();
    rows.addAll(packing.pack(carried.project(outputPlaces)));
    if (hasUniqueKeys()) {
      return;
    }
    int linked = following.length == 0 ? knownRows : 0;
    if (following.length < rows.size()) {
      following = Arrays.copyOf(following, 2 * rows.size());
      first = Arrays.copyOf(first, following.length);
      last = Arrays.copyOf(last, following.length);
    }
    // Until a key repeats, rows have the numbers of their keys, and need no links.
    for (int row = 0; row < linked; row++) {
      link(row, row, true);
    }
    for (int i = 0; i < numbers.length; i++) {
      boolean isNew = numbers[i] == knownKeys;
      link(numbers[i], knownRows + i, isNew);
      knownKeys += isNew ? 1 : 0;
    }
  }

  private void link(int key, int row, boolean isFirst) {
    if (isFirst) {
      first[key] = row;
    } else {
      following[last[key]] = row;
    }
    last[key] = row;
    following[row] = NO_ROW;
  }

  /** For each row of the other side, the first row of this one with its key, or {@link #NO_ROW}. */
  int[] find(Block carried) {
    int[] found = keys.find(carried.project(keyPlaces));
    for (int i = 0; !hasUniqueKeys() && i < found.length; i++) {
      found[i] = found[i] == KeyTable.ABSENT ? NO_ROW : first[found[i]];
    }
    return found;
  }

  /** The next row with the same key, or {@link #NO_ROW}. */
  int next(int row) {
    return hasUniqueKeys() ? NO_ROW : following[row];
  }

  int size() {
    return rows.size();
  }

  /** The outputs of the given rows. {@link #NO_ROW} gives nulls. */
  Block fetch(int[] picks, int count) {
    return packing.unpack(rows.build().fetch(picks, count));
  }

  long sizeInBytes() {
    return keys.sizeInBytes() + rows.sizeInBytes() + 3L * following.length * Integer.BYTES;
  }

  // Keys and rows then have the same numbers, which saves two cache misses a row.
  private boolean hasUniqueKeys() {
    return keys.size() == rows.size();
  }
}
