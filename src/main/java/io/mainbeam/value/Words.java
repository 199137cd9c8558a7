package io.mainbeam.value;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads bytes eight at a time. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  public static final long HIGH_BITS = 0x8080808080808080L;

  static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  static final int MOST_COPIED_AS_WORDS = 2 * Long.BYTES;

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** The {@code count} bytes from {@code at}, eight at most, padded with zeros. */
  public static long partial(byte[] bytes, int at, int count) {
    if (at + Long.BYTES <= bytes.length) {
      return lowest(get(bytes, at), count);
    }
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (bytes[at + i] & 0xFFL) << (i << 3);
    }
    return word;
  }

  /** A word's lowest bytes, eight at most. */
  public static long lowest(long word, int count) {
    return word & ~(-1L << (count << 2) << (count << 2));
  }

  /** The word at a place, padded with zeros past the array's end. */
  public static long from(byte[] bytes, int at) {
    return at + Long.BYTES <= bytes.length ? get(bytes, at) : partial(bytes, at, bytes.length - at);
  }

  /** The first eight bytes before {@code end}, or as many as there are, padded with zeros. */
  public static long upTo(byte[] bytes, int at, int end) {
    return partial(bytes, at, Math.max(0, Math.min(Long.BYTES, end - at)));
  }

  /** Copies short values as whole words, and so may overwrite some bytes after the copy. */
  static void copy(byte[] source, int start, byte[] target, int at, int length) {
    if (length > MOST_COPIED_AS_WORDS
        || start > source.length - MOST_COPIED_AS_WORDS
        || at > target.length - MOST_COPIED_AS_WORDS) {
      if (length == 1) {
        target[at] = source[start];
      } else if (length > 0) {
        System.arraycopy(source, start, target, at, length);
      }
      return;
    }
    set(target, at, get(source, start));
    set(target, at + Long.BYTES, get(source, start + Long.BYTES));
  }

  /** The number of bytes that an unsigned word needs. */
  public static int widthOf(long word) {
    return (Long.SIZE - Long.numberOfLeadingZeros(word) + 7) >>> 3;
  }

  /** Spreads each bit over the whole word. Stored state depends on it. */
  public static long mix(long word) {
    long mixed = (word ^ word >>> 32) * MULTIPLIER;
    mixed = (mixed ^ mixed >>> 29) * MULTIPLIER;
    return mixed ^ mixed >>> 32;
  }

  /** One bit for each byte's mark. */
  public static long gatherMarks(long marks) {
    return (marks * 0x0002040810204081L) >>> (Long.SIZE - Long.BYTES);
  }

  public static long repeat(byte value) {
    return (value & 0xFFL) * ONES;
  }

  /** Marks the bytes that equal a {@link #repeat}ed one. Only the lowest mark is exact. */
  public static long matches(long word, long repeated) {
    return below(word ^ repeated, ONES);
  }

  /** Like {@link #matches}, with every mark exact. */
  public static long allMatches(long word, long repeated) {
    long differences = word ^ repeated;
    return ~(((differences & ~HIGH_BITS) + ~HIGH_BITS) | differences) & HIGH_BITS;
  }

  /** Marks the bytes under a {@link #repeat}ed ASCII one. Only the lowest mark is exact. */
  public static long below(long word, long repeated) {
    return (word - repeated) & ~word & HIGH_BITS;
  }

  public static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  public static boolean isAscii(byte[] bytes, int start, int end) {
    long seen = 0;
    int at = start;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      seen |= get(bytes, at);
    }
    return ((seen | partial(bytes, at, end - at)) & HIGH_BITS) == 0;
  }

  /** Passes over ASCII by words, and checks only the runs of other bytes. */
  public static boolean isUtf8(byte[] bytes, int start, int end) {
    for (int at = start; at < end; ) {
      long others = upTo(bytes, at, end) & HIGH_BITS;
      at += firstMarked(others);
      int run = at;
      while (others != 0 && at < end && bytes[at] < 0) {
        at++;
      }
      if (at > run && !Utf8.isWellFormed(bytes, run, at - run)) {
        return false;
      }
    }
    return true;
  }

  public static boolean startsWith(byte[] bytes, int at, int end, byte[] prefix) {
    if (end - at < prefix.length) {
      return false;
    }
    for (int i = 0; i < prefix.length; i++) {
      if (bytes[at + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  /** Where a sequence first stands between {@code start} and {@code end}, or -1. */
  public static int indexOf(byte[] bytes, int start, int end, byte[] sought) {
    long firsts = repeat(sought.length == 0 ? 0 : sought[0]);
    for (int at = start; at <= end - sought.length; at++) {
      if (startsWith(bytes, at, end, sought)) {
        return at;
      }
      at += firstMarked(matches(upTo(bytes, at + 1, end), firsts));
    }
    return -1;
  }
}
