package io.mainbeam.value;

import java.time.Instant;

/** Timestamps in vectors: seconds, then nanoseconds, in bytes that sort as the times do. */
public final class Timestamps {
  private Timestamps() {}

  public static long seconds(Vector vector, int row) {
    return Long.reverseBytes(Words.get(vector.heap(), vector.start(row))) ^ Long.MIN_VALUE;
  }

  public static int nanos(Vector vector, int row) {
    return Integer.reverseBytes(
        (int) Words.partial(vector.heap(), vector.start(row) + Long.BYTES, Integer.BYTES));
  }

  public static void write(long seconds, int nanos, VectorBuilder out) {
    out.bytes().putWord(Long.reverseBytes(seconds ^ Long.MIN_VALUE), Long.BYTES);
    out.bytes().putWord(Integer.reverseBytes(nanos), Integer.BYTES);
    out.endBytes();
  }

  static Instant read(Vector vector, int row) {
    return Instant.ofEpochSecond(seconds(vector, row), nanos(vector, row));
  }

  static void write(Instant time, VectorBuilder out) {
    write(time.getEpochSecond(), time.getNano(), out);
  }
}
