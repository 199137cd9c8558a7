package io.mainbeam.value;

import java.util.List;

/**
 * Numbers distinct keys from 0, in order of arrival. It works a block at a time in short loops, so
 * that the processor can wait for many cache misses at once.
 */
public final class KeyTable {
  public static final int ABSENT = -1;
  private static final long TAG = 0xFFFFFFFF00000000L;

  private final BlockBuilder keys;
  private Block stored;

  /** Open addressing. A slot holds the high half of a hash over the key's number plus one. */
  private long[] slots = new long[64];

  public KeyTable(List<ValueType> types) {
    keys = new BlockBuilder(types);
    stored = keys.build();
  }

  public int size() {
    return keys.size();
  }

  public long sizeInBytes() {
    return keys.sizeInBytes() + (long) slots.length * Long.BYTES;
  }

  /** The keys, by number. */
  public Block keys() {
    return stored;
  }

  /** Each row's number, or {@link #ABSENT}. Many threads may call this at once. */
  public int[] find(Block block) {
    return find(block.columns(), Vector.hash(block.columns(), block.size()));
  }

  /** Each row's number, adding the keys that are new. */
  public int[] findOrAdd(Block block) {
    Vector[] columns = block.columns();
    long[] hashes = Vector.hash(columns, block.size());
    int[] numbers = find(columns, hashes);
    int storedBefore = size();
    // New keys are compared with the row that brought them, as `stored` does not show them yet.
    int[] firstRows = new int[numbers.length];
    int added = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] != ABSENT) {
        continue;
      }
      long tag = hashes[row] & TAG;
      int at = home(tag);
      for (; slots[at] != 0; at = next(at)) {
        int fresh = number(slots[at]) - storedBefore;
        if ((slots[at] & TAG) == tag
            && fresh >= 0
            && same(columns, row, columns, firstRows[fresh])) {
          break;
        }
      }
      if (slots[at] == 0) {
        firstRows[added++] = row;
        slots[at] = tag | (storedBefore + added);
      }
      numbers[row] = number(slots[at]);
      if (2 * (storedBefore + added) > slots.length) {
        grow();
      }
    }
    keys.add(block, firstRows, 0, added);
    stored = keys.build();
    return numbers;
  }

  private int[] find(Vector[] columns, long[] hashes) {
    int count = hashes.length;
    long[] atHome = new long[count];
    for (int row = 0; row < count; row++) {
      atHome[row] = slots[home(hashes[row])];
    }
    int[] numbers = new int[count];
    for (int row = 0; row < count; row++) {
      long slot = atHome[row];
      for (int at = home(hashes[row]); slot != 0 && ((slot ^ hashes[row]) & TAG) != 0; ) {
        at = next(at);
        slot = slots[at];
      }
      numbers[row] = number(slot);
    }
    Vector[] candidates = stored.gather(numbers, count).columns();
    for (int row = 0; row < count; row++) {
      if (numbers[row] != ABSENT && !same(columns, row, candidates, row)) {
        numbers[row] = findAmongEqualHashes(columns, row, hashes[row] & TAG);
      }
    }
    return numbers;
  }

  private int findAmongEqualHashes(Vector[] columns, int row, long tag) {
    for (int at = home(tag); slots[at] != 0; at = next(at)) {
      if ((slots[at] & TAG) == tag && same(columns, row, stored.columns(), number(slots[at]))) {
        return number(slots[at]);
      }
    }
    return ABSENT;
  }

  private static boolean same(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    for (int i = 0; i < left.length; i++) {
      if (!left[i].sameAt(leftRow, right[i], rightRow)) {
        return false;
      }
    }
    return true;
  }

  private static int number(long slot) {
    return (int) slot - 1;
  }

  // The hash's top bits, so that growing walks the new array in order.
  private int home(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  private int next(int at) {
    return (at + 1) & (slots.length - 1);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        int at = home(slot);
        while (slots[at] != 0) {
          at = next(at);
        }
        slots[at] = slot;
      }
    }
  }
}
