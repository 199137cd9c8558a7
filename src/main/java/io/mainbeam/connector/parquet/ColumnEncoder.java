package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.INTEGER;

import com.google.common.primitives.Ints;
import io.mainbeam.connector.file.PartStream;
import io.mainbeam.value.Block;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.KeyTable;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * Turns the values of one column in one row group into pages. They are numbers into a dictionary
 * while that is small, unless it saves nothing in the first page.
 */
final class ColumnEncoder {
  private static final int PAGE_ROWS = 20_000;
  private static final int PAGE_BYTES = 1 << 20;
  private static final int DICTIONARY_BYTES = 1 << 20;

  private final Type type;
  private final ChunkWriter chunk;
  private final Bounds bounds;
  private final KeyTable dictionary;
  private final ByteSink plain = new ByteSink(0);
  private final ByteSink page = new ByteSink(0);
  private boolean usesDictionary;
  private int entries;
  private long nulls;

  /** For each row of the page, 0 if it is null and otherwise 1. */
  private int[] levels = {};

  /** For each value of the page, its number in the dictionary, or a Boolean's bit. */
  private int[] numbers = {};

  private int rows;
  private int values;

  ColumnEncoder(Leaf leaf, Codec codec) {
    type = leaf.element().getType();
    chunk = new ChunkWriter(leaf, codec);
    bounds = new Bounds(type);
    dictionary = new KeyTable(List.of(type == Type.BYTE_ARRAY ? BINARY : INTEGER));
    usesDictionary = type != Type.BOOLEAN;
  }

  void add(Vector column, int from, int to) {
    int before = values;
    Vector present = takeNulls(column, from, to);
    int count = values - before;
    if (usesDictionary) {
      System.arraycopy(
          dictionary.findOrAdd(new Block(new Vector[] {present}, count)),
          0,
          numbers,
          before,
          count);
    } else if (type == Type.BOOLEAN) {
      bounds.add(present, count);
      for (int row = 0; row < count; row++) {
        numbers[before + row] = (int) present.getLong(row);
      }
    } else {
      addPlain(present, count);
    }
    if (rows >= PAGE_ROWS
        || plain.size() >= PAGE_BYTES
        || (usesDictionary && dictionaryBytes() >= DICTIONARY_BYTES)) {
      endPage();
    }
  }

  long sizeInBytes() {
    return chunk.sizeInBytes()
        + plain.size()
        + (usesDictionary || entries > 0 ? dictionaryBytes() + (long) values * Integer.BYTES : 0);
  }

  /** Writes the chunk, which starts at the given offset, and describes it. */
  ColumnChunk writeTo(PartStream part, long offset) {
    if (rows > 0) {
      endPage();
    }
    if (entries > 0) {
      addPlain(dictionary.keys().columns()[0], entries);
      chunk.setDictionary(plain, entries);
    }
    return chunk.writeTo(part, offset, bounds.toStatistics(nulls));
  }

  /** Counts the rows into the page, and gives their values that are not null. */
  private Vector takeNulls(Vector column, int from, int to) {
    int count = to - from;
    levels = Ints.ensureCapacity(levels, rows + count, rows);
    numbers = Ints.ensureCapacity(numbers, rows + count, rows);
    Arrays.fill(levels, rows, rows + count, 1);
    rows += count;
    if (from == 0 && !column.mayHoldNull()) {
      values += count;
      return column;
    }
    int[] present = new int[count];
    int found = 0;
    for (int row = from; row < to; row++) {
      if (column.isNull(row)) {
        levels[rows - to + row] = 0;
      } else {
        present[found++] = row;
      }
    }
    values += found;
    return column.gather(present, found);
  }

  private void addPlain(Vector present, int count) {
    bounds.add(present, count);
    if (type == Type.BYTE_ARRAY) {
      for (int row = 0; row < count; row++) {
        plain.putWord(present.length(row), Integer.BYTES);
        plain.put(present.heap(), present.start(row), present.length(row));
      }
    } else {
      byte[] target = plain.reserve((long) count * Long.BYTES);
      int start = plain.size();
      for (int row = 0; row < count; row++) {
        Words.set(target, start + row * Long.BYTES, present.getLong(row));
      }
      plain.setSize(start + count * Long.BYTES);
    }
  }

  private void endPage() {
    int width = Math.max(1, Hybrid.widthOf(Math.max(0, dictionary.size() - 1)));
    if (usesDictionary && entries == 0 && values > 0 && !dictionarySaves(width)) {
      usesDictionary = false;
      addPlain(dictionary.keys().columns()[0].gather(numbers, values), values);
    }
    writeLevels();
    boolean isNumbered = usesDictionary && dictionary.size() > 0;
    if (isNumbered) {
      page.put(width);
      Hybrid.write(numbers, values, width, page);
      entries = dictionary.size();
      usesDictionary = dictionaryBytes() < DICTIONARY_BYTES;
    } else if (type == Type.BOOLEAN) {
      Hybrid.pack(numbers, 0, values, 1, page);
    } else {
      page.put(plain.array(), 0, plain.size());
    }
    chunk.addPage(page, rows, isNumbered ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN);
    nulls += rows - values;
    rows = 0;
    values = 0;
    plain.setSize(0);
  }

  /** Starts the page with the length of the levels, and then the levels. */
  private void writeLevels() {
    page.setSize(0);
    page.putWord(0, Integer.BYTES);
    if (values == rows) {
      Hybrid.writeRun(1, rows, 1, page);
    } else {
      Hybrid.write(levels, rows, 1, page);
    }
    ByteBuffer.wrap(page.array())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(page.size() - Integer.BYTES);
  }

  private boolean dictionarySaves(int width) {
    double entryBytes = (double) dictionaryBytes() / dictionary.size();
    return dictionaryBytes() + (double) values * width / Byte.SIZE < values * entryBytes;
  }

  private long dictionaryBytes() {
    int size = dictionary.size();
    return type == Type.BYTE_ARRAY && size > 0
        ? (long) size * Integer.BYTES + dictionary.keys().columns()[0].end(size - 1)
        : (long) size * Long.BYTES;
  }
}
