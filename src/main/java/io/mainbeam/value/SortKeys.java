package io.mainbeam.value;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import java.math.BigDecimal;
import java.util.UUID;

/**
 * Writes values as bytes that sort, unsigned, as {@link ValueType#compare} orders the values. No
 * key is a prefix of another, so keys can be joined.
 */
public final class SortKeys {
  private SortKeys() {}

  public static void write(ValueType type, Vector vector, int row, ByteSink out) {
    if (vector.isNull(row)) {
      out.put(0);
      return;
    }
    out.put(1);
    switch (type) {
      case INTEGER, DATE, BOOLEAN -> writeSigned(vector.getLong(row), out);
      case NUMBER -> writeSigned(ofDouble(vector.getLong(row)), out);
      case BIG_NUMBER -> writeDecimal(Decimals.read(vector, row), out);
      case STRING, BINARY, TIMESTAMP, INTERNET_ADDRESS, JSON, UUID ->
          writeBytes(type, vector, row, out);
    }
  }

  /** Turns a double's bits into a signed number that sorts as it does, and back. */
  public static long ofDouble(long bits) {
    return bits ^ (bits >> (Long.SIZE - 1) & Long.MAX_VALUE);
  }

  /** Reverses the order of what was written from {@code start} on. */
  public static void invert(ByteSink out, int start) {
    byte[] bytes = out.reserve(0);
    for (int at = start; at < out.size(); at += Long.BYTES) {
      Words.set(bytes, at, ~Words.get(bytes, at));
    }
  }

  private static void writeSigned(long value, ByteSink out) {
    out.putWord(Long.reverseBytes(value ^ Long.MIN_VALUE), Long.BYTES);
  }

  // Zero ends the key, so 0 and 1 in the value become two bytes each.
  private static void writeBytes(ValueType type, Vector vector, int row, ByteSink out) {
    byte[] heap = vector.heap();
    byte[] key = out.reserve(2L * vector.length(row) + 1);
    int size = out.size();
    for (int at = vector.start(row), end = vector.end(row); at < end; at++) {
      int weight = type.weight(heap[at]);
      if (weight <= 1) {
        key[size++] = 1;
        weight++;
      }
      key[size++] = (byte) weight;
    }
    key[size++] = 0;
    out.setSize(size);
  }

  private static void writeDecimal(BigDecimal value, ByteSink out) {
    out.put(value.signum() + 1);
    int start = out.size();
    writeSigned((long) value.precision() - value.scale(), out);
    out.putText(value.unscaledValue().abs().toString());
    out.put(0);
    if (value.signum() < 0) {
      invert(out, start);
    }
  }
}
