package io.mainbeam.value;

/**
 * The row encoding, for shuffles and spills: a version, the counts of rows and columns, then each
 * column. Numbers and lengths are stored as distances from their minimum, in as few bytes as the
 * largest needs.
 */
public final class BlockCodec {
  private static final int VERSION = 1;
  private static final int HOLDS_BYTES = 1;
  private static final int HOLDS_NULLS = 2;

  private static final int HEAD_BYTES = 1 + 2 * Integer.BYTES;
  private static final int COLUMN_HEAD_BYTES = 2 + Long.BYTES;

  /** Lets whole words be read and written up to the end. */
  private static final int PADDING = Long.BYTES;

  /** The least of a column's values or lengths, and the bytes that a distance from it takes. */
  private record Spread(long least, int width) {
    static Spread of(Vector column, int size) {
      long[] slots = column.slots();
      long mask = numberMask(column);
      long least = Long.MAX_VALUE;
      long greatest = Long.MIN_VALUE;
      for (int row = 0; row < size; row++) {
        least = Math.min(least, slots[row] & mask);
        greatest = Math.max(greatest, slots[row] & mask);
      }
      return new Spread(least, Words.widthOf(greatest - least));
    }
  }

  private final byte[] bytes;
  private int at;

  private BlockCodec(byte[] bytes) {
    this.bytes = bytes;
  }

  public static byte[] encode(Block block) {
    int size = block.size();
    Vector[] columns = block.columns();
    Spread[] spreads = new Spread[columns.length];
    long total = HEAD_BYTES + PADDING;
    for (int i = 0; i < columns.length; i++) {
      spreads[i] = Spread.of(columns[i], size);
      total +=
          COLUMN_HEAD_BYTES
              + (long) size * (spreads[i].width() + (columns[i].mayHoldNull() ? 1 : 0))
              + columns[i].countBytes(size);
    }
    BlockCodec out = new BlockCodec(new byte[ByteSink.checkedSize(total)]);
    out.write(VERSION, 1);
    out.write(size, Integer.BYTES);
    out.write(columns.length, Integer.BYTES);
    for (int i = 0; i < columns.length; i++) {
      out.writeColumn(columns[i], size, spreads[i]);
    }
    out.write(0, PADDING);
    return out.bytes;
  }

  /** The block's text stays in the given array. */
  public static Block decode(byte[] bytes) {
    return new BlockCodec(bytes).readBlock();
  }

  /** Leaves a slot's value, or its length. */
  private static long numberMask(Vector column) {
    return column.holdsBytes() ? Vector.span(0, Integer.MAX_VALUE) : -1;
  }

  private void writeColumn(Vector column, int size, Spread spread) {
    write((column.holdsBytes() ? HOLDS_BYTES : 0) | (column.mayHoldNull() ? HOLDS_NULLS : 0), 1);
    for (int row = 0; column.mayHoldNull() && row < size; row++) {
      bytes[at++] = (byte) (column.isNull(row) ? 1 : 0);
    }
    write(spread.least(), Long.BYTES);
    write(spread.width(), 1);
    long[] slots = column.slots();
    long mask = numberMask(column);
    for (int row = 0; spread.width() > 0 && row < size; row++) {
      Words.set(bytes, at + row * spread.width(), (slots[row] & mask) - spread.least());
    }
    at += size * spread.width();
    if (column.holdsBytes()) {
      Spans.copy(slots, 0, size, column.heap(), bytes, at);
      at += (int) column.countBytes(size);
    }
  }

  private void write(long word, int width) {
    Words.set(bytes, at, word);
    at += width;
  }

  private Block readBlock() {
    long version = read(1);
    if (version != VERSION) {
      throw new IllegalStateException("unknown row encoding " + version);
    }
    int size = (int) read(Integer.BYTES);
    Vector[] columns = new Vector[(int) read(Integer.BYTES)];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = readColumn(size);
    }
    return new Block(columns, size);
  }

  private Vector readColumn(int size) {
    long flags = read(1);
    boolean[] nulls = (flags & HOLDS_NULLS) == 0 ? null : new boolean[size];
    for (int row = 0; nulls != null && row < size; row++) {
      nulls[row] = bytes[at++] != 0;
    }
    long least = read(Long.BYTES);
    int width = (int) read(1);
    long[] slots = new long[size];
    for (int row = 0; row < size; row++) {
      slots[row] = least + Words.partial(bytes, at + row * width, width);
    }
    at += size * width;
    if ((flags & HOLDS_BYTES) == 0) {
      return new Vector(slots, Vector.NO_HEAP, false, nulls);
    }
    at = Spans.follow(slots, 0, size, at);
    return Vector.ofSpans(slots, bytes, nulls);
  }

  private long read(int width) {
    long word = Words.partial(bytes, at, width);
    at += width;
    return word;
  }
}
