package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.util.Arrays;

/** Parquet's encoding of levels and dictionary numbers: runs of one number, and of packed bits. */
final class Hybrid {
  private static final int GROUP = 8;
  private static final int SHORTEST_RUN = 2 * GROUP;

  private final byte[] bytes;
  private final int end;
  private final int width;
  private int at;
  private int left;
  private boolean isPacked;
  private int repeated;
  private long bit;

  /** Reads numbers of {@code width} bits. A word's room must follow {@code end}. */
  Hybrid(byte[] bytes, int start, int end, int width) {
    checkArgument(width >= 0 && width <= Integer.SIZE, "numbers have %s bits", width);
    this.bytes = bytes;
    this.end = end;
    this.width = width;
    at = start;
  }

  /** The bits that numbers up to the given one need. */
  static int widthOf(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  /** Passes over the next numbers if they lie in one run of the given number. */
  boolean skipsRunOf(int number, int count) {
    startRun();
    boolean skips = !isPacked && repeated == number && left >= count;
    left -= skips ? count : 0;
    return skips;
  }

  void read(int[] numbers, int count) {
    for (int from = 0, to; from < count; from = to) {
      startRun();
      to = from + Math.min(left, count - from);
      left -= to - from;
      if (isPacked) {
        unpack(numbers, from, to);
      } else {
        Arrays.fill(numbers, from, to, repeated);
      }
    }
  }

  static void write(int[] numbers, int count, int width, ByteSink out) {
    int packedFrom = 0;
    for (int from = 0; from < count; ) {
      int to = from + 1;
      while (to < count && numbers[to] == numbers[from]) {
        to++;
      }
      if (to - from < SHORTEST_RUN) {
        from += GROUP;
      } else {
        writePacked(numbers, packedFrom, from, width, out);
        writeRun(numbers[from], to - from, width, out);
        from = to;
        packedFrom = to;
      }
    }
    writePacked(numbers, packedFrom, count, width, out);
  }

  static void writeRun(int number, int count, int width, ByteSink out) {
    writeHeader(count << 1, out);
    out.putWord(number, bytesOf(width));
  }

  /** Writes just the bits, with zeros up to a whole group. */
  static void pack(int[] numbers, int from, int to, int width, ByteSink out) {
    int length = groupsOf(to - from) * width;
    byte[] target = out.reserve(length);
    int at = out.size();
    Arrays.fill(target, at, at + length, (byte) 0);
    long pending = 0;
    int bits = 0;
    for (int index = from; index < to; index++) {
      pending |= (long) numbers[index] << bits;
      bits += width;
      Words.set(target, at, pending);
      at += bits >>> 3;
      pending >>>= bits & -Byte.SIZE;
      bits &= Byte.SIZE - 1;
    }
    out.setSize(out.size() + length);
  }

  private static void writePacked(int[] numbers, int from, int to, int width, ByteSink out) {
    if (to > from) {
      writeHeader(groupsOf(to - from) << 1 | 1, out);
      pack(numbers, from, to, width, out);
    }
  }

  private static void writeHeader(int header, ByteSink out) {
    int rest = header;
    for (; rest > Byte.MAX_VALUE; rest >>>= 7) {
      out.put(rest | 0x80);
    }
    out.put(rest);
  }

  private void startRun() {
    while (left == 0) {
      int header = 0;
      int shift = 0;
      do {
        header |= (bytes[at] & Byte.MAX_VALUE) << shift;
        shift += 7;
      } while (bytes[at++] < 0);
      isPacked = (header & 1) != 0;
      if (isPacked) {
        left = Math.multiplyExact(header >>> 1, GROUP);
        bit = (long) at * Byte.SIZE;
      } else {
        left = header >>> 1;
        repeated = (int) Words.partial(bytes, at, bytesOf(width));
        at += bytesOf(width);
      }
      Page.checkWithin(at, end);
      // A writer may leave out the padding of its last group.
      at += isPacked ? (int) Math.min(end - at, (long) (header >>> 1) * width) : 0;
    }
  }

  private void unpack(int[] numbers, int from, int to) {
    long next = bit;
    bit += (long) (to - from) * width;
    Page.checkWithin(bit, (long) end * Byte.SIZE);
    long mask = (1L << width) - 1;
    for (int index = from; index < to; index++, next += width) {
      numbers[index] = (int) (Words.get(bytes, (int) (next >>> 3)) >>> (next & 7) & mask);
    }
  }

  private static int groupsOf(int count) {
    return (count + GROUP - 1) / GROUP;
  }

  private static int bytesOf(int bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }
}
