package io.mainbeam.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a block. Each row has a 64-bit slot that holds either its value or the span of its
 * bytes in a heap. Every type has one form for each value, so equality and hashing need no type.
 */
public final class Vector {
  static final byte[] NO_HEAP = new byte[0];
  private static final int MOST_COMPACTED_BYTES = 8 << 20;
  private static final long NULL_HASH = 0x5851F42D4C957F2DL;

  private final long[] slots;
  private final byte[] heap;
  private final boolean spans;
  private final boolean @Nullable [] nulls;

  Vector(long[] slots, byte[] heap, boolean spans, boolean @Nullable [] nulls) {
    this.slots = slots;
    this.heap = heap;
    this.spans = spans;
    this.nulls = nulls;
  }

  public static Vector ofLongs(long[] values) {
    return new Vector(values, NO_HEAP, false, null);
  }

  /** Wraps bytes without copying them. The span of a null row must be empty. */
  public static Vector ofSpans(long[] spans, byte[] heap, boolean @Nullable [] nulls) {
    return new Vector(spans, heap, true, nulls);
  }

  public static long span(int start, int length) {
    return (long) start << 32 | length;
  }

  public boolean holdsBytes() {
    return spans;
  }

  public boolean mayHoldNull() {
    return nulls != null;
  }

  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** An Integer, a Date in epoch milliseconds, or a Boolean as 0 or 1. Null reads as 0. */
  public long getLong(int row) {
    return slots[row];
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(slots[row]);
  }

  public boolean isTrue(int row) {
    return slots[row] != 0;
  }

  public byte[] heap() {
    return heap;
  }

  public int start(int row) {
    return Spans.start(slots[row]);
  }

  public int length(int row) {
    return Spans.length(slots[row]);
  }

  public int end(int row) {
    return start(row) + length(row);
  }

  public String getText(int row) {
    return new String(heap, start(row), length(row), UTF_8);
  }

  public byte[] getBytes(int row) {
    return Arrays.copyOfRange(heap, start(row), end(row));
  }

  /** The given rows, sharing this vector's heap. A negative row gives null. */
  public Vector gather(int[] rows, int count) {
    long[] picked = new long[count];
    boolean[] pickedNulls = null;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (row >= 0 && !isNull(row)) {
        picked[i] = slots[row];
      } else {
        pickedNulls = pickedNulls == null ? new boolean[count] : pickedNulls;
        pickedNulls[i] = true;
      }
    }
    return new Vector(picked, heap, spans, pickedNulls);
  }

  /** The rows from {@code from} up to {@code to}, sharing this vector's heap. */
  public Vector slice(int from, int to) {
    boolean holdsNull = false;
    for (int row = from; nulls != null && !holdsNull && row < to; row++) {
      holdsNull = nulls[row];
    }
    return new Vector(
        Arrays.copyOfRange(slots, from, to),
        heap,
        spans,
        nulls != null && holdsNull ? Arrays.copyOfRange(nulls, from, to) : null);
  }

  /** Whether each row's bytes start where those of the row before end. */
  public boolean isContiguous(int from, int to) {
    return Spans.areContiguous(slots, from, to);
  }

  /**
   * Like {@link #gather}, with bytes that were scattered over a large heap side by side in a new
   * one.
   */
  Vector fetch(int[] rows, int count) {
    Vector picked = gather(rows, count);
    long total = picked.countBytes(count);
    if (total == 0 || total > MOST_COMPACTED_BYTES) {
      return picked;
    }
    byte[] near = new byte[(int) total + Words.MOST_COPIED_AS_WORDS];
    Spans.copy(picked.slots, 0, count, heap, near, 0);
    Spans.follow(picked.slots, 0, count, 0);
    return new Vector(picked.slots, near, true, picked.nulls);
  }

  /** The bytes that the first rows have in the heap. */
  public long countBytes(int count) {
    return spans ? Spans.countBytes(slots, 0, count) : 0;
  }

  long[] slots() {
    return slots;
  }

  /** The same values, with null in place of empty bytes. */
  public Vector emptyAsNull(int count) {
    boolean[] empty = null;
    for (int row = 0; row < count; row++) {
      if (length(row) == 0) {
        empty = empty == null ? new boolean[count] : empty;
        empty[row] = true;
      }
    }
    return new Vector(slots, heap, true, empty);
  }

  /** Whether two values are equal; null equals null. */
  public boolean sameAt(int row, Vector other, int otherRow) {
    if (isNull(row) != other.isNull(otherRow)) {
      return false;
    }
    if (!spans) {
      return slots[row] == other.slots[otherRow];
    }
    int length = length(row);
    if (length != other.length(otherRow)) {
      return false;
    }
    int start = start(row);
    int otherStart = other.start(otherRow);
    return length < Long.BYTES
        ? Words.partial(heap, start, length) == Words.partial(other.heap, otherStart, length)
        : Arrays.equals(heap, start, start + length, other.heap, otherStart, otherStart + length);
  }

  /** A hash of each row of the given columns, the same on every machine. */
  public static long[] hash(Vector[] columns, int count) {
    long[] hashes = new long[count];
    for (Vector column : columns) {
      for (int row = 0; row < count; row++) {
        hashes[row] = column.hash(row, hashes[row]);
      }
    }
    return hashes;
  }

  private long hash(int row, long seed) {
    if (isNull(row)) {
      return Words.mix(seed ^ NULL_HASH);
    }
    if (!spans) {
      return Words.mix(seed ^ slots[row]);
    }
    int at = start(row);
    int end = end(row);
    long hash = seed + length(row) * Words.MULTIPLIER;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = Words.mix(hash ^ Words.get(heap, at));
    }
    return Words.mix(hash ^ Words.partial(heap, at, end - at));
  }
}
