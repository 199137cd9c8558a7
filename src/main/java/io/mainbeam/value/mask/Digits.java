package io.mainbeam.value.mask;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.util.stream.LongStream;

/** Reads and writes the decimal digits of whole numbers, eight at a time. */
final class Digits {
  /** Every decimal of this many digits survives a trip through a double. */
  static final int IN_A_DOUBLE = 15;

  static final int IN_A_LONG = 18;

  /** A word of digits as text is the word of their values with these bits set. */
  static final long ZEROS = Words.repeat((byte) '0');

  private static final int IN_A_WORD = Long.BYTES;
  private static final long WORD_LIMIT = 100_000_000;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(IN_A_LONG + 1).toArray();

  private Digits() {}

  static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /** The number of digits in a value that is not negative; none for zero. */
  static int count(long value) {
    int guess = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
    return guess + (int) ((POWERS[guess] - 1 - value) >>> (Long.SIZE - 1));
  }

  /** Marks the bytes of a word that are over 9. Only the lowest mark is exact. */
  static long others(long values) {
    return ((values + Words.repeat((byte) (0x80 - 10))) | values) & Words.HIGH_BITS;
  }

  /** The number whose digits are the bytes of a word, the lowest first. */
  static long join(long values) {
    long pairs = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  /** Writes a value that is not negative and fits the width, with zeros before it. */
  static void put(long value, int width, ByteSink out) {
    if (width > IN_A_WORD) {
      put(value / WORD_LIMIT, width - IN_A_WORD, out);
      out.putWord(split(value % WORD_LIMIT), IN_A_WORD);
    } else {
      out.putWord(split(value) >>> (Byte.SIZE * (IN_A_WORD - width)), width);
    }
  }

  // Each multiplication and shift divides all lanes at once, by 100 and then by 10.
  private static long split(long value) {
    long high = value / 10_000;
    long fours = high | (value - high * 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (fours - hundreds * 100) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - tens * 10) << 8 | ZEROS;
  }
}
