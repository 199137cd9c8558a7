package io.mainbeam.expr.aggregate;

import io.mainbeam.expr.Reducer;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the row whose first column is least, or greatest. The other columns settle a tie. */
public record Pick(boolean greatest, List<ValueType> types) implements Reducer {
  @Override
  public String name() {
    return greatest ? "max" : "min";
  }

  @Override
  public Accumulator newAccumulator() {
    return types.size() == 1 && !types.get(0).isStoredAsBytes()
        ? new Extremes(greatest, types.get(0))
        : new Winners(greatest, types);
  }

  /** Copies at most one row of a block for each group, and now and then drops the beaten ones. */
  private static final class Winners implements Accumulator {
    private static final int SPARE_BYTES = 1 << 16;

    private final int direction;
    private final ValueType[] types;
    private BlockBuilder kept;
    private long beatenBytes;

    /**
     * For each group: 0 for no row yet, a kept row plus one, or {@code ~row} of the block in hand.
     */
    private int[] places = new int[0];

    Winners(boolean greatest, List<ValueType> types) {
      direction = greatest ? 1 : -1;
      this.types = types.toArray(ValueType[]::new);
      kept = new BlockBuilder(types);
    }

    @Override
    public void add(Block rows, int[] groups, int groupCount) {
      if (groupCount > places.length) {
        places = Arrays.copyOf(places, Capacity.forGroups(groupCount));
      }
      Vector[] columns = rows.columns();
      Vector[] earlier = kept.build().columns();
      int[] beaten = new int[rows.size()];
      int beatenCount = 0;
      int[] changed = new int[rows.size()];
      int changes = 0;
      for (int row = 0; row < rows.size(); row++) {
        int place = places[groups[row]];
        if (!columns[0].isNull(row)
            && (place == 0
                || beats(
                    columns, row, place > 0 ? earlier : columns, place > 0 ? place - 1 : ~place))) {
          if (place > 0) {
            beaten[beatenCount++] = place - 1;
          }
          if (place >= 0) {
            changed[changes++] = groups[row];
          }
          places[groups[row]] = ~row;
        }
      }
      beatenBytes += kept.build().gather(beaten, beatenCount).sizeInBytes();
      keep(rows, changed, changes);
      if (2 * beatenBytes > kept.sizeInBytes() + SPARE_BYTES) {
        sweep();
      }
    }

    /** Copies the winners of some groups from the block that they stand in. */
    private void keep(Block source, int[] groups, int count) {
      int[] rows = new int[count];
      for (int i = 0; i < count; i++) {
        int place = places[groups[i]];
        rows[i] = place > 0 ? place - 1 : ~place;
        places[groups[i]] = kept.size() + i + 1;
      }
      kept.add(source, rows, 0, count);
    }

    private boolean beats(Vector[] columns, int row, Vector[] others, int otherRow) {
      for (int i = 0; i < types.length; i++) {
        int order = types[i].compare(columns[i], row, others[i], otherRow);
        if (order != 0) {
          return order * direction > 0;
        }
      }
      return false;
    }

    private void sweep() {
      Block all = kept.build();
      kept = new BlockBuilder(List.of(types));
      int[] groups = IntStream.range(0, places.length).filter(group -> places[group] > 0).toArray();
      keep(all, groups, groups.length);
      beatenBytes = 0;
    }

    @Override
    public Block results(int from, int to) {
      int[] rows = new int[to - from];
      Arrays.setAll(rows, i -> places[from + i] - 1);
      return kept.build().gather(rows, rows.length);
    }

    @Override
    public long sizeInBytes() {
      return kept.sizeInBytes() + (long) places.length * Integer.BYTES;
    }
  }
}
