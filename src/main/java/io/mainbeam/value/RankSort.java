package io.mainbeam.value;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts ranks by the bits in which they differ. Each pass packs the next of those bits above a
 * row's number in one word, sorts the words, and leaves the rows that still tie to another pass.
 */
public final class RankSort {
  /** How many words of each rank a pass looks at. */
  private static final int WINDOW = 4;

  private static final int MOST_RUNS = Long.SIZE;
  private static final int RADIX_BITS = 11;
  private static final int LEAST_FOR_RADIX = 1 << RADIX_BITS;

  private static final int MOST_COMPARED = 6;

  private record Tie(int from, int to, int depth) {}

  private final Vector ranks;
  private final long[] packed;
  private final int rowBits;
  private final long rowMask;
  private final Deque<Tie> ties = new ArrayDeque<>();

  /** Each run of differing bits: the word that it is in, the bits below it, and its own. */
  private final int[] runWords = new int[MOST_RUNS];

  private final int[] runShifts = new int[MOST_RUNS];
  private final int[] runWidths = new int[MOST_RUNS];
  private final long[] first = new long[WINDOW];
  private final long[] differing = new long[WINDOW];
  private int runCount;
  private int keyBits;
  private long[] spare = {};

  private RankSort(Vector ranks, int size) {
    this.ranks = ranks;
    packed = new long[size];
    for (int row = 0; row < size; row++) {
      packed[row] = row;
    }
    rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(size);
    rowMask = (1L << rowBits) - 1;
  }

  public static int[] rowsInOrder(Vector ranks, int size) {
    RankSort sort = new RankSort(ranks, size);
    if (size > 1) {
      sort.ties.push(new Tie(0, size, 0));
    }
    while (!sort.ties.isEmpty()) {
      sort.pass(sort.ties.pop());
    }
    int[] rows = new int[size];
    for (int at = 0; at < size; at++) {
      rows[at] = sort.rowAt(at);
    }
    return rows;
  }

  private void pass(Tie tie) {
    int longest = findDifferences(tie);
    int depth = tie.depth() + chooseRuns();
    for (int at = tie.from(); at < tie.to(); at++) {
      packed[at] = keyOf(rowAt(at), tie.depth()) << rowBits | rowAt(at);
    }
    if (tie.to() - tie.from() < LEAST_FOR_RADIX) {
      Arrays.sort(packed, tie.from(), tie.to());
    } else {
      sortByDigits(tie.from(), tie.to());
    }
    for (int from = tie.from(), to = from; depth < longest && from < tie.to(); from = to) {
      do {
        to++;
      } while (to < tie.to() && (packed[from] ^ packed[to]) >>> rowBits == 0);
      if (to - from > MOST_COMPARED) {
        ties.push(new Tie(from, to, depth));
      } else {
        sortByComparing(from, to);
      }
    }
  }

  private void sortByComparing(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      for (int at = next;
          at > from && RankOrder.compare(ranks, rowAt(at - 1), ranks, rowAt(at)) > 0;
          at--) {
        long later = packed[at - 1];
        packed[at - 1] = packed[at];
        packed[at] = later;
      }
    }
  }

  /**
   * Marks the bits of the window that are not the same in all rows, and gives the longest rank's
   * length.
   */
  private int findDifferences(Tie tie) {
    int longest = 0;
    Arrays.setAll(
        first, word -> RankOrder.word(ranks, rowAt(tie.from()), tie.depth() + word * Long.BYTES));
    Arrays.fill(differing, 0);
    for (int at = tie.from(); at < tie.to(); at++) {
      int row = rowAt(at);
      longest = Math.max(longest, ranks.holdsBytes() ? ranks.length(row) : Long.BYTES);
      for (int word = 0; word < WINDOW; word++) {
        differing[word] |=
            first[word] ^ RankOrder.word(ranks, row, tie.depth() + word * Long.BYTES);
      }
    }
    return longest;
  }

  /**
   * Takes as many of the marked bits as fit, and gives the number of bytes that they cover whole.
   */
  private int chooseRuns() {
    int room = Long.SIZE - 1 - rowBits;
    runCount = 0;
    keyBits = 0;
    for (int word = 0; word < WINDOW; word++) {
      for (long marks = differing[word]; marks != 0; runCount++) {
        int above = Long.numberOfLeadingZeros(marks);
        if (keyBits == room) {
          return word * Long.BYTES + above / Byte.SIZE;
        }
        int width = Math.min(room - keyBits, Long.numberOfLeadingZeros(~(marks << above)));
        runWords[runCount] = word;
        runWidths[runCount] = width;
        runShifts[runCount] = Long.SIZE - above - width;
        keyBits += width;
        marks &= (1L << runShifts[runCount]) - 1;
      }
    }
    return WINDOW * Long.BYTES;
  }

  private long keyOf(int row, int depth) {
    long key = 0;
    long word = 0;
    for (int run = 0; run < runCount; run++) {
      if (run == 0 || runWords[run] != runWords[run - 1]) {
        word = RankOrder.word(ranks, row, depth + runWords[run] * Long.BYTES);
      }
      key = key << runWidths[run] | (word >>> runShifts[run] & (1L << runWidths[run]) - 1);
    }
    return key;
  }

  private void sortByDigits(int from, int to) {
    int size = to - from;
    spare = spare.length < size ? new long[size] : spare;
    int[] places = new int[1 << RADIX_BITS];
    for (int shift = rowBits; shift < rowBits + keyBits; shift += RADIX_BITS) {
      Arrays.fill(places, 0);
      for (int at = from; at < to; at++) {
        places[digit(packed[at], shift)]++;
      }
      for (int digit = 0, passed = 0; digit < places.length; digit++) {
        int count = places[digit];
        places[digit] = passed;
        passed += count;
      }
      for (int at = from; at < to; at++) {
        spare[places[digit(packed[at], shift)]++] = packed[at];
      }
      System.arraycopy(spare, 0, packed, from, size);
    }
  }

  private static int digit(long word, int shift) {
    return (int) (word >>> shift) & ((1 << RADIX_BITS) - 1);
  }

  private int rowAt(int at) {
    return (int) (packed[at] & rowMask);
  }
}
