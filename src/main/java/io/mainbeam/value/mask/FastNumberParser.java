package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.stream.Stream;

/** Reads a sign, digits and their symbols straight from bytes, and hands on all else. */
final class FastNumberParser implements TextParser {
  private static final int NO_BYTE = 1 << Byte.SIZE;

  private final NumberParser general;
  private final ValueType type;
  private final Affixes positive;
  private final Affixes negative;
  private final boolean takesBareDigits;
  private final byte point;
  private final int grouping;

  private FastNumberParser(NumberParser general, ValueType type, DecimalFormat mask) {
    this.general = general;
    this.type = type;
    positive = Affixes.positive(mask);
    negative = Affixes.negative(mask);
    takesBareDigits = positive.areEmpty();
    point = (byte) mask.getDecimalFormatSymbols().getDecimalSeparator();
    grouping =
        NumberMasks.groupsThousands(mask)
            ? mask.getDecimalFormatSymbols().getGroupingSeparator()
            : NO_BYTE;
  }

  static TextParser over(NumberParser general, ValueType type, DecimalFormat mask) {
    DecimalFormatSymbols symbols = mask.getDecimalFormatSymbols();
    String ofNumbers =
        "0123456789"
            + symbols.getDecimalSeparator()
            + symbols.getGroupingSeparator()
            + symbols.getExponentSeparator();
    boolean suits =
        NumberMasks.isPlain(mask)
            && !mask.getPositivePrefix().startsWith(mask.getNegativePrefix())
            && Stream.of(
                    mask.getNegativePrefix(), mask.getPositiveSuffix(), mask.getNegativeSuffix())
                .allMatch(affix -> affix.isEmpty() || ofNumbers.indexOf(affix.charAt(0)) < 0);
    return suits ? new FastNumberParser(general, type, mask) : general;
  }

  @Override
  public void parse(byte[] text, int start, int end, VectorBuilder out) {
    if (!read(text, start, end, out)) {
      general.parse(text, start, end, out);
    }
  }

  @Override
  public int parseRun(Vector cells, int from, int to, VectorBuilder out) {
    byte[] text = cells.heap();
    int row = from;
    while (row < to && read(text, cells.start(row), cells.end(row), out)) {
      row++;
    }
    return row;
  }

  private boolean read(byte[] text, int start, int end, VectorBuilder out) {
    return (takesBareDigits && readWord(text, start, end, false, out))
        || readSigned(text, start, end, out);
  }

  private boolean readSigned(byte[] text, int start, int end, VectorBuilder out) {
    boolean minus = Words.startsWith(text, start, end, negative.prefix);
    Affixes affixes = minus ? negative : positive;
    int from = start + affixes.prefix.length;
    int to = end - affixes.suffix.length;
    return affixes.surround(text, start, end)
        && (readWord(text, from, to, minus, out) || readBytes(text, from, to, minus, out));
  }

  /**
   * Takes up to eight bytes with no branch on their number, which the processor could not predict.
   */
  private boolean readWord(byte[] text, int start, int end, boolean minus, VectorBuilder out) {
    int length = end - start;
    if (length < 1 || length > Long.BYTES || start + Long.BYTES > text.length) {
      return false;
    }
    long values = (Words.get(text, start) ^ Digits.ZEROS) << (Byte.SIZE * (Long.BYTES - length));
    long others = Digits.others(values);
    int scale = 0;
    if (others != 0) {
      scale = Long.BYTES - 1 - Words.firstMarked(others);
      if (Long.bitCount(others) > 1 || text[end - 1 - scale] != point || length == 1) {
        return false;
      }
      long whole = Long.lowestOneBit(others) >>> (Byte.SIZE - 1);
      values = (values & (whole - 1)) << Byte.SIZE | (values & -(whole << Byte.SIZE));
    }
    return add(Digits.join(values), scale, minus, out);
  }

  private boolean readBytes(byte[] text, int start, int end, boolean minus, VectorBuilder out) {
    long digits = 0;
    int count = 0;
    int beforePoint = -1;
    int beforeGroup = -1;
    for (int at = start; at < end; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
        count++;
      } else if (text[at] == point && beforePoint < 0) {
        beforePoint = count;
      } else if (text[at] == grouping
          && beforePoint < 0
          && digits > 0
          && (beforeGroup < 0 || count - beforeGroup == NumberMasks.GROUP)) {
        beforeGroup = count;
      } else {
        return false;
      }
    }
    int whole = beforePoint < 0 ? count : beforePoint;
    if (count == 0
        || count > (type == NUMBER ? Digits.IN_A_DOUBLE : Digits.IN_A_LONG)
        || (beforeGroup >= 0 && whole - beforeGroup != NumberMasks.GROUP)) {
      return false;
    }
    return add(digits, count - whole, minus, out);
  }

  private boolean add(long digits, int scale, boolean minus, VectorBuilder out) {
    if (type == INTEGER) {
      long whole = scale == 0 ? digits : digits / Digits.powerOfTen(scale);
      if (scale != 0 && general.rejectsFraction() && whole * Digits.powerOfTen(scale) != digits) {
        return false;
      }
      out.addLong(minus ? -whole : whole);
    } else if (type == NUMBER) {
      // Both operands are exact, so the quotient is the nearest double.
      double value = digits / (double) Digits.powerOfTen(scale);
      out.addDouble(minus ? -value : value);
    } else {
      Decimals.write(minus ? -digits : digits, scale, out);
    }
    return true;
  }
}
