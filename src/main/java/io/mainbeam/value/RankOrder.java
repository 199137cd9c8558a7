package io.mainbeam.value;

import java.util.Arrays;

/**
 * Compares and searches ranks, which are Integers or bytes that sort unsigned, and are never null.
 */
public final class RankOrder {
  private RankOrder() {}

  /** For each row, how many of the sorted bounds lie below its rank. */
  public static int[] countBelow(Vector bounds, int boundCount, Vector ranks, int size) {
    // The first 63 bits settle most rows, by a search that has no branch for the processor to
    // guess.
    long[] words = new long[2 * Integer.highestOneBit(boundCount)];
    Arrays.setAll(
        words, bound -> bound < boundCount ? word(bounds, bound, 0) >>> 1 : Long.MAX_VALUE);
    int[] counts = new int[size];
    for (int row = 0; row < size; row++) {
      long word = word(ranks, row, 0) >>> 1;
      int low = 0;
      for (int step = words.length / 2; step > 0; step /= 2) {
        low += step & (int) ((words[low + step - 1] - word) >> (Long.SIZE - 1));
      }
      for (int high = low < boundCount && words[low] == word ? boundCount : low; low < high; ) {
        int middle = (low + high) >>> 1;
        if (words[middle] == word && compare(bounds, middle, ranks, row) < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      counts[row] = low;
    }
    return counts;
  }

  public static int compare(Vector left, int leftRow, Vector right, int rightRow) {
    return (left.holdsBytes() ? ValueType.BINARY : ValueType.INTEGER)
        .compare(left, leftRow, right, rightRow);
  }

  /** Eight bytes of a rank, as an unsigned number that sorts as they do. */
  static long word(Vector ranks, int row, int depth) {
    if (ranks.holdsBytes()) {
      return Long.reverseBytes(Words.upTo(ranks.heap(), ranks.start(row) + depth, ranks.end(row)));
    }
    return depth < Long.BYTES ? (ranks.getLong(row) ^ Long.MIN_VALUE) << (Byte.SIZE * depth) : 0;
  }
}
