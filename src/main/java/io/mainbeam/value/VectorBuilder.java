package io.mainbeam.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a vector, one value after another. */
public final class VectorBuilder {
  private final boolean spans;
  private final ByteSink heap;
  private long[] slots;
  private boolean @Nullable [] nulls;
  private int size;
  private int valueStart;

  public VectorBuilder(ValueType type, int capacity) {
    this(type.isStoredAsBytes(), capacity);
  }

  public VectorBuilder(boolean holdsBytes, int capacity) {
    spans = holdsBytes;
    slots = new long[Math.max(1, capacity)];
    heap = new ByteSink(holdsBytes ? capacity * Long.BYTES : 0);
  }

  public int size() {
    return size;
  }

  public long sizeInBytes() {
    return (long) size * Long.BYTES + heap.size();
  }

  /** Whether the columns of a block have reached {@link Block#MAX_VALUE_BYTES}. */
  public static boolean areFull(VectorBuilder[] columns) {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.valueStart;
    }
    return bytes >= Block.MAX_VALUE_BYTES;
  }

  public void addLong(long value) {
    if (size == slots.length) {
      makeRoom(1);
    }
    slots[size++] = value;
  }

  public void addDouble(double value) {
    addLong(Double.doubleToLongBits(value));
  }

  public void addBoolean(boolean value) {
    addLong(value ? 1 : 0);
  }

  /** Adds null, dropping the bytes of a value that was begun. */
  public void addNull() {
    heap.setSize(valueStart);
    addLong(0);
    markNull(size - 1);
  }

  /** Takes the bytes of the next value, which {@link #endBytes} then adds. */
  public ByteSink bytes() {
    return heap;
  }

  public void endBytes() {
    addLong(Vector.span(valueStart, heap.size() - valueStart));
    valueStart = heap.size();
  }

  public void addBytes(byte[] source, int start, int length) {
    heap.put(source, start, length);
    endBytes();
  }

  public void addBytes(byte[] value) {
    addBytes(value, 0, value.length);
  }

  public void add(Vector source, int row) {
    if (source.isNull(row)) {
      addNull();
    } else if (spans) {
      addBytes(source.heap(), source.start(row), source.length(row));
    } else {
      addLong(source.getLong(row));
    }
  }

  /** Adds a vector's first rows. */
  public void addAll(Vector source, int count) {
    makeRoom(count);
    System.arraycopy(source.slots(), 0, slots, size, count);
    for (int row = 0; source.mayHoldNull() && row < count; row++) {
      if (source.isNull(row)) {
        markNull(size + row);
      }
    }
    takeIn(count, source);
  }

  /** Adds the rows listed in {@code rows}, from index {@code from} up to {@code to}. */
  void add(Vector source, int[] rows, int from, int to) {
    makeRoom(to - from);
    long[] given = source.slots();
    int shift = size - from;
    for (int at = from; at < to; at++) {
      slots[shift + at] = given[rows[at]];
    }
    for (int at = from; source.mayHoldNull() && at < to; at++) {
      if (source.isNull(rows[at])) {
        markNull(shift + at);
      }
    }
    takeIn(to - from, source);
  }

  /** The values so far, without a copy. It stays valid as more are added. */
  public Vector build() {
    return new Vector(slots, spans ? heap.array() : Vector.NO_HEAP, spans, nulls);
  }

  /** Starts again in the same memory, which ends the life of what was built. */
  public void clear() {
    size = 0;
    valueStart = 0;
    nulls = null;
    heap.setSize(0);
  }

  /** Drops the values after the first {@code count}. */
  public void truncate(int count) {
    if (nulls != null && count < size) {
      Arrays.fill(nulls, count, size, false);
    }
    size = Math.min(size, count);
  }

  private void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[slots.length];
    }
    nulls[row] = true;
  }

  /**
   * Counts the slots that were copied from a vector as added, and copies the bytes that they span.
   */
  private void takeIn(int count, Vector source) {
    if (spans) {
      long bytes = Spans.countBytes(slots, size, size + count);
      Spans.copy(slots, size, size + count, source.heap(), heap.reserve(bytes), valueStart);
      valueStart = Spans.follow(slots, size, size + count, valueStart);
      heap.setSize(valueStart);
    }
    size += count;
  }

  private void makeRoom(int count) {
    if (slots.length - size < count) {
      slots = Arrays.copyOf(slots, Math.max(2 * slots.length, size + count));
      nulls = nulls == null ? null : Arrays.copyOf(nulls, slots.length);
    }
  }
}
