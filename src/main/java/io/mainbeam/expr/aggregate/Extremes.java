package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.expr.Reducer;
import io.mainbeam.value.Block;
import io.mainbeam.value.SortKeys;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;

/**
 * The least or greatest of each group's values that have no bytes. Each is kept as a key that sorts
 * as a signed number.
 */
final class Extremes implements Reducer.Accumulator {
  private final boolean isNumber;
  private final long inversion;
  private long[] keys = new long[0];
  private boolean[] seen = new boolean[0];

  Extremes(boolean greatest, ValueType type) {
    isNumber = type == NUMBER;
    inversion = greatest ? 0 : -1;
  }

  @Override
  public void add(Block rows, int[] groups, int groupCount) {
    if (groupCount > seen.length) {
      int before = seen.length;
      seen = Arrays.copyOf(seen, Capacity.forGroups(groupCount));
      keys = Arrays.copyOf(keys, seen.length);
      Arrays.fill(keys, before, keys.length, Long.MIN_VALUE);
    }
    Vector values = rows.columns()[0];
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        keys[groups[row]] = Math.max(keys[groups[row]], ordered(values.getLong(row)) ^ inversion);
        seen[groups[row]] = true;
      }
    }
  }

  @Override
  public Block results(int from, int to) {
    VectorBuilder out = new VectorBuilder(false, to - from);
    for (int group = from; group < to; group++) {
      if (seen[group]) {
        out.addLong(ordered(keys[group] ^ inversion));
      } else {
        out.addNull();
      }
    }
    return new Block(new Vector[] {out.build()}, to - from);
  }

  @Override
  public long sizeInBytes() {
    return seen.length * (Long.BYTES + 1L);
  }

  private long ordered(long slot) {
    return isNumber ? SortKeys.ofDouble(slot) : slot;
  }
}
