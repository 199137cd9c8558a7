package io.mainbeam.value;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Packs a block's later columns into one, row by row. Moving a row about then costs one copy and
 * one cache miss, and not one of each for every column.
 */
public final class PackedRows {
  /** Each value starts with a byte: 0 for null, or the number of its bytes plus one, or this. */
  private static final int LONG_VALUE = 0xFF;

  private final List<ValueType> types;
  private final int plainCount;
  private final ByteSink packed = new ByteSink(0);
  private long[] spans = {};

  /** The first {@code plainCount} columns stay as they are. */
  public PackedRows(List<ValueType> types, int plainCount) {
    this.types = types;
    this.plainCount = types.size() - plainCount > 1 ? plainCount : types.size();
  }

  /** Those of a packed block's columns. */
  public List<ValueType> types() {
    return packs()
        ? Stream.concat(types.stream().limit(plainCount), Stream.of(ValueType.BINARY)).toList()
        : types;
  }

  /** The result lasts until the next call. */
  public Block pack(Block block) {
    if (!packs()) {
      return block;
    }
    Vector[] columns = block.columns();
    int size = block.size();
    long most = (long) size * (columns.length - plainCount) * (1 + Long.BYTES);
    for (int place = plainCount; place < columns.length; place++) {
      most += columns[place].countBytes(size);
    }
    byte[] heap = packed.reserve(most);
    spans = spans.length < size ? new long[size] : spans;
    for (int row = 0, at = 0; row < size; row++) {
      int start = at;
      for (int place = plainCount; place < columns.length; place++) {
        at = put(columns[place], row, heap, at);
      }
      spans[row] = Vector.span(start, at - start);
    }
    Vector[] fewer = Arrays.copyOf(columns, plainCount + 1);
    fewer[plainCount] = Vector.ofSpans(spans, heap, null);
    return new Block(fewer, block.size());
  }

  /**
   * Plain columns may be missing. A null in place of a packed row gives nulls. Many threads may
   * call this at once.
   */
  public Block unpack(Block block) {
    if (!packs()) {
      return block;
    }
    int kept = block.columns().length - 1;
    Vector rows = block.columns()[kept];
    int[] places = new int[block.size()];
    for (int row = 0; row < places.length; row++) {
      places[row] = rows.start(row);
    }
    Vector[] columns = Arrays.copyOf(block.columns(), kept + types.size() - plainCount);
    for (int place = plainCount; place < types.size(); place++) {
      columns[kept + place - plainCount] = take(rows, places, types.get(place).isStoredAsBytes());
    }
    return new Block(columns, block.size());
  }

  private boolean packs() {
    return plainCount < types.size();
  }

  /** Gives the place after the value. */
  private static int put(Vector column, int row, byte[] heap, int at) {
    if (column.isNull(row)) {
      heap[at] = 0;
      return at + 1;
    }
    if (!column.holdsBytes()) {
      int width = Words.widthOf(column.getLong(row));
      heap[at] = (byte) (width + 1);
      Words.set(heap, at + 1, column.getLong(row));
      return at + 1 + width;
    }
    int length = column.length(row);
    int start = at + 1;
    if (length + 1 < LONG_VALUE) {
      heap[at] = (byte) (length + 1);
    } else {
      heap[at] = (byte) LONG_VALUE;
      Words.set(heap, start, length);
      start += Integer.BYTES;
    }
    Words.copy(column.heap(), column.start(row), heap, start, length);
    return start + length;
  }

  /** Reads the next value of each row, and moves its place on. */
  private static Vector take(Vector rows, int[] places, boolean holdsBytes) {
    byte[] heap = rows.heap();
    long[] slots = new long[places.length];
    boolean[] nulls = null;
    for (int row = 0; row < slots.length; row++) {
      int at = places[row];
      int length = rows.isNull(row) ? -1 : (heap[at++] & 0xFF) - 1;
      if (length < 0) {
        nulls = nulls == null ? new boolean[slots.length] : nulls;
        nulls[row] = true;
        length = 0;
      } else if (holdsBytes) {
        if (length + 1 == LONG_VALUE) {
          length = (int) Words.partial(heap, at, Integer.BYTES);
          at += Integer.BYTES;
        }
        slots[row] = Vector.span(at, length);
      } else {
        slots[row] = Words.partial(heap, at, length);
      }
      places[row] = at + length;
    }
    return new Vector(slots, holdsBytes ? heap : Vector.NO_HEAP, holdsBytes, nulls);
  }
}
