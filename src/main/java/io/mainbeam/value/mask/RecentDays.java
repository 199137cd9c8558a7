package io.mainbeam.value.mask;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.WallClock;
import io.mainbeam.value.Words;

/**
 * Remembers what a mask made of each day: a column has few different ones, however many rows it
 * has.
 */
final class RecentDays implements Mask {
  private static final int SLOT_BITS = 14;

  /** An entry is a day's milliseconds, and two words of text that end with its length. */
  private static final int ENTRY = 3;

  private static final int LONGEST_TEXT = 2 * Long.BYTES - 1;
  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
  private static final int CALLS_BEFORE_REMEMBERING = 256;

  private final Mask mask;
  private long[] entries = {};
  private int calls;

  RecentDays(Mask mask) {
    this.mask = mask;
  }

  @Override
  public void parse(byte[] text, int start, int end, VectorBuilder out) {
    if (recall(text, start, end, out)) {
      return;
    }
    mask.parse(text, start, end, out);
    if (remembers(end - start)) {
      long head = head(text, start, end);
      long tail = tail(text, start, end);
      remember(placeOf(head, tail), out.build().getLong(out.size() - 1), head, tail);
    }
  }

  @Override
  public int parseRun(Vector cells, int from, int to, VectorBuilder out) {
    byte[] text = cells.heap();
    int row = from;
    while (row < to && recall(text, cells.start(row), cells.end(row), out)) {
      row++;
    }
    return row;
  }

  private boolean recall(byte[] text, int start, int end, VectorBuilder out) {
    if (entries.length == 0 || !fits(end - start)) {
      return false;
    }
    long head = head(text, start, end);
    long tail = tail(text, start, end);
    int place = placeOf(head, tail);
    if (entries[place + 1] != head || entries[place + 2] != tail) {
      return false;
    }
    out.addLong(entries[place]);
    return true;
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    int start = out.size();
    mask.format(values, row, out);
    if (remembers(out.size() - start)) {
      long time = values.getLong(row);
      remember(
          placeOf(time),
          time,
          head(out.array(), start, out.size()),
          tail(out.array(), start, out.size()));
    }
  }

  @Override
  public int formatRun(Vector values, int from, int to, VectorBuilder out) {
    int row = from;
    for (; row < to && entries.length > 0 && !values.isNull(row); row++) {
      int place = placeOf(values.getLong(row));
      int length = (int) (entries[place + 2] >>> LENGTH_SHIFT);
      if (entries[place] != values.getLong(row) || length == 0) {
        break;
      }
      out.bytes().putWord(entries[place + 1], Math.min(length, Long.BYTES));
      out.bytes().putWord(entries[place + 2], Math.max(0, length - Long.BYTES));
      out.endBytes();
    }
    return row;
  }

  private boolean remembers(int length) {
    if (entries.length == 0 && ++calls > CALLS_BEFORE_REMEMBERING) {
      entries = new long[ENTRY << SLOT_BITS];
    }
    return entries.length > 0 && fits(length);
  }

  private void remember(int place, long time, long head, long tail) {
    entries[place] = time;
    entries[place + 1] = head;
    entries[place + 2] = tail;
  }

  private static boolean fits(int length) {
    return length > 0 && length <= LONGEST_TEXT;
  }

  private static long head(byte[] text, int start, int end) {
    return Words.upTo(text, start, end);
  }

  private static long tail(byte[] text, int start, int end) {
    return Words.upTo(text, start + Long.BYTES, end) | (long) (end - start) << LENGTH_SHIFT;
  }

  private static int placeOf(long head, long tail) {
    return ENTRY * (int) (Words.mix(head + 31 * tail) >>> (Long.SIZE - SLOT_BITS));
  }

  private static int placeOf(long time) {
    return ENTRY * ((int) (time / WallClock.DAY) & ((1 << SLOT_BITS) - 1));
  }
}
