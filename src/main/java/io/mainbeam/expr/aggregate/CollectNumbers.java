package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.BINARY;

import io.mainbeam.expr.Reducer;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the {@link Entries} of a group's numbers for percentiles. Of a group that exceeds memory
 * it keeps only the numbers that the percentiles read, which radix selection finds.
 */
public final class CollectNumbers implements Reducer.MultiPass {
  private static final long serialVersionUID = 1;
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private final List<Double> percents = new ArrayList<>();

  /** Declares, while binding, a percentile that will be read from the result. */
  public void addPercent(double percent) {
    percents.add(percent);
  }

  @Override
  public String name() {
    return new Collect().name();
  }

  @Override
  public Accumulator newAccumulator() {
    return new Collect().newAccumulator();
  }

  @Override
  public Block reduceInPasses(Iterable<Block> rows) {
    long[] total = {0};
    Entries.forEachNumber(rows, (bits, count) -> total[0] += count);
    VectorBuilder result = new VectorBuilder(BINARY, 1);
    if (total[0] == 0) {
      result.addNull();
    } else {
      long[] positions =
          percents.stream()
              .flatMapToLong(percent -> Entries.listPositions(percent, total[0]))
              .sorted()
              .distinct()
              .toArray();
      long[] keys = selectKeys(rows, positions);
      // Each number also counts for those before it, so the positions and the total are unchanged.
      for (int i = 0; i < keys.length; i++) {
        long end = i == keys.length - 1 ? total[0] : positions[i];
        Entries.writeNumber(toBits(keys[i]), end - (i == 0 ? 0 : positions[i - 1]), result.bytes());
      }
      result.endBytes();
    }
    return new Block(new Vector[] {result.build()}, 1);
  }

  /** The sort keys at the 1-based {@code positions}, found one digit per pass. */
  private static long[] selectKeys(Iterable<Block> rows, long[] positions) {
    long[] keys = new long[positions.length];
    long[] remaining = positions.clone();
    for (int shift : new int[] {55, 44, 33, 22, 11, 0}) {
      long prefixMask = -1L << shift << DIGIT_BITS;
      long[][] histograms = new long[keys.length][DIGIT_MASK + 1];
      Entries.forEachNumber(
          rows,
          (bits, count) -> {
            long key = toSortKey(bits);
            for (int i = 0; i < keys.length; i++) {
              if ((key & prefixMask) == keys[i]) {
                histograms[i][(int) (key >>> shift) & DIGIT_MASK] += count;
              }
            }
          });
      for (int i = 0; i < keys.length; i++) {
        int digit = 0;
        while (remaining[i] > histograms[i][digit]) {
          remaining[i] -= histograms[i][digit++];
        }
        keys[i] |= (long) digit << shift;
      }
    }
    return keys;
  }

  /** Maps a double's bits to a key whose unsigned order is the numeric order. */
  private static long toSortKey(long bits) {
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }

  private static long toBits(long sortKey) {
    return sortKey < 0 ? sortKey ^ Long.MIN_VALUE : ~sortKey;
  }
}
