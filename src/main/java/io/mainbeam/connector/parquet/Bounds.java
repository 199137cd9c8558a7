package io.mainbeam.connector.parquet;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** The least and the greatest value of a chunk, by which readers skip it. */
final class Bounds {
  private static final int LARGEST_BYTES = 4096;

  private final Type type;
  private boolean hasValue;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private byte[] first = {};
  private byte[] last = {};

  Bounds(Type type) {
    this.type = type;
  }

  /** Takes in values that are not null. */
  void add(Vector values, int count) {
    // Readers disagree about NaN in bounds, and would skip rows.
    if (count == 0 || type == Type.DOUBLE) {
      return;
    }
    if (type == Type.BYTE_ARRAY) {
      addBytes(values, count);
    } else {
      for (int row = 0; row < count; row++) {
        least = Math.min(least, values.getLong(row));
        greatest = Math.max(greatest, values.getLong(row));
      }
    }
    hasValue = true;
  }

  Statistics toStatistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (!hasValue || first.length + last.length >= LARGEST_BYTES) {
      return statistics;
    }
    return type == Type.BYTE_ARRAY
        ? statistics.setMin_value(first).setMax_value(last)
        : statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
  }

  private void addBytes(Vector values, int count) {
    first = hasValue ? first : values.getBytes(0);
    for (int row = 0; row < count; row++) {
      if (compare(values, row, first) < 0) {
        first = values.getBytes(row);
      }
      if (compare(values, row, last) > 0) {
        last = values.getBytes(row);
      }
    }
  }

  private static int compare(Vector values, int row, byte[] bound) {
    byte[] heap = values.heap();
    int start = values.start(row);
    return values.length(row) > 0 && bound.length > 0 && heap[start] != bound[0]
        ? Byte.compareUnsigned(heap[start], bound[0])
        : Arrays.compareUnsigned(heap, start, values.end(row), bound, 0, bound.length);
  }

  private byte[] plain(long value) {
    ByteSink bytes = new ByteSink(0);
    bytes.putWord(value, type == Type.BOOLEAN ? 1 : Long.BYTES);
    return bytes.toArray();
  }
}
