package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.value.Block;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.SortKeys;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes the entries that {@link Collect} gathers, and reads them in order. An entry is the lengths
 * of a sort key and of a value, and then those two.
 */
public final class Entries {
  private static final int HEADER = Long.BYTES;

  private Entries() {}

  /** A text with what it sorts by; null if either is. */
  public static Expression ofText(Expression order, Expression text) {
    ValueType type = order.type();
    return Calls.strict(
        "entry",
        BINARY,
        () ->
            (arguments, row, out) -> {
              Vector texts = arguments[1];
              begin(type, arguments[0], row, texts.length(row), out.bytes());
              out.addBytes(texts.heap(), texts.start(row), texts.length(row));
            },
        order,
        text);
  }

  /** A Number with how often it occurs. NaN, which has no place among numbers, gives null. */
  public static Expression ofNumber(Expression number, Expression count) {
    return Calls.strict(
        "entry",
        BINARY,
        () ->
            (arguments, row, out) -> {
              if (Double.isNaN(arguments[0].getDouble(row))) {
                out.addNull();
                return;
              }
              writeNumber(arguments[0], row, arguments[1].getLong(row), out.bytes());
              out.endBytes();
            },
        number,
        count);
  }

  /**
   * The texts in order. With {@code skipsLeadingEmpty}, no separator comes before some text has.
   */
  public static Expression concatenate(
      Expression entries, String separator, boolean skipsLeadingEmpty) {
    byte[] between = separator.getBytes(UTF_8);
    return Calls.strict(
        "concatenate",
        STRING,
        () ->
            (arguments, row, out) -> {
              byte[] heap = arguments[0].heap();
              boolean begun = false;
              for (int entry : sorted(arguments[0], row)) {
                if (begun) {
                  out.bytes().put(between);
                }
                out.bytes().put(heap, valueStart(heap, entry), valueLength(heap, entry));
                begun |= !skipsLeadingEmpty || valueLength(heap, entry) > 0;
              }
              out.endBytes();
            },
        entries);
  }

  /** As Hop estimates it: at place {@code percent / 100 * (n + 1)} of n numbers, interpolated. */
  public static Expression percentile(Expression entries, double percent) {
    return Calls.strict(
        "percentile",
        NUMBER,
        () ->
            (arguments, row, out) -> {
              byte[] heap = arguments[0].heap();
              int[] sorted = sorted(arguments[0], row);
              long total = total(heap, sorted);
              double place = interpolatePosition(percent, total);
              long whole = (long) place;
              double fraction = place - (double) whole;
              double lower = numberAt(whole, heap, sorted);
              double upper = fraction == 0 ? lower : numberAt(whole + 1, heap, sorted);
              out.addDouble(lower == upper ? lower : lower + fraction * (upper - lower));
            },
        entries);
  }

  /** The least number that at least this percentage of the numbers do not exceed. */
  public static Expression nearestRank(Expression entries, double percent) {
    return Calls.strict(
        "nearest_rank",
        NUMBER,
        () ->
            (arguments, row, out) -> {
              byte[] heap = arguments[0].heap();
              int[] sorted = sorted(arguments[0], row);
              long place = roundUpPosition(percent, total(heap, sorted));
              out.addDouble(numberAt(place, heap, sorted));
            },
        entries);
  }

  /** Receives the bits of a Number, and how often it occurs. */
  interface NumberConsumer {
    void accept(long bits, long count);
  }

  /** Visits the entries of {@link #ofNumber} in the first column of {@code rows}. */
  static void forEachNumber(Iterable<Block> rows, NumberConsumer consumer) {
    for (Block block : rows) {
      Vector entries = block.columns()[0];
      byte[] heap = entries.heap();
      for (int row = 0; row < block.size(); row++) {
        for (int entry = entries.start(row); entry < entries.end(row); entry = end(heap, entry)) {
          consumer.accept(Words.get(heap, valueStart(heap, entry)), count(heap, entry));
        }
      }
    }
  }

  /** The 1-based positions that {@link #percentile} and {@link #nearestRank} may read. */
  static LongStream listPositions(double percent, long total) {
    long lower = (long) interpolatePosition(percent, total);
    return LongStream.of(lower, Math.min(total, lower + 1), roundUpPosition(percent, total));
  }

  static void writeNumber(long bits, long count, ByteSink out) {
    writeNumber(Vector.ofLongs(new long[] {bits}), 0, count, out);
  }

  private static void writeNumber(Vector numbers, int row, long count, ByteSink out) {
    begin(NUMBER, numbers, row, 2 * Long.BYTES, out);
    out.putWord(numbers.getLong(row), Long.BYTES);
    out.putWord(count, Long.BYTES);
  }

  private static double interpolatePosition(double percent, long total) {
    return Math.max(1, Math.min((double) total, percent / 100 * (double) (total + 1)));
  }

  private static long roundUpPosition(double percent, long total) {
    return (long) Math.ceil(percent / 100 * (double) total);
  }

  private static long total(byte[] heap, int[] entries) {
    long total = 0;
    for (int entry : entries) {
      total += count(heap, entry);
    }
    return total;
  }

  private static double numberAt(long place, byte[] heap, int[] sorted) {
    int index = 0;
    for (long passed = count(heap, sorted[0]);
        passed < place;
        passed += count(heap, sorted[index])) {
      index++;
    }
    return Double.longBitsToDouble(Words.get(heap, valueStart(heap, sorted[index])));
  }

  private static void begin(ValueType type, Vector order, int row, int valueLength, ByteSink out) {
    int entry = out.size();
    out.putWord(0, HEADER);
    SortKeys.write(type, order, row, out);
    Words.set(
        out.array(), entry, (long) (out.size() - entry - HEADER) << Integer.SIZE | valueLength);
  }

  /** Where each entry starts, by key and then by value. */
  private static int[] sorted(Vector entries, int row) {
    byte[] heap = entries.heap();
    return IntStream.iterate(
            entries.start(row), entry -> entry < entries.end(row), entry -> end(heap, entry))
        .boxed()
        .sorted((first, second) ->
            Arrays.compareUnsigned(
                heap, first + HEADER, end(heap, first), heap, second + HEADER, end(heap, second)))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static int valueStart(byte[] heap, int entry) {
    return entry + HEADER + (int) (Words.get(heap, entry) >>> Integer.SIZE);
  }

  private static int valueLength(byte[] heap, int entry) {
    return (int) Words.get(heap, entry);
  }

  private static int end(byte[] heap, int entry) {
    return valueStart(heap, entry) + valueLength(heap, entry);
  }

  private static long count(byte[] heap, int entry) {
    return Words.get(heap, valueStart(heap, entry) + Long.BYTES);
  }
}
