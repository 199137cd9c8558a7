package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.text.DecimalFormat;

/** Writes numbers straight to bytes, and hands on those whose rounding is in doubt. */
final class FastNumberFormatter implements TextFormatter {
  private static final double EXACT_LIMIT = 1e15;

  private final TextFormatter general;
  private final ValueType type;
  private final Affixes positive;
  private final Affixes negative;
  private final byte point;
  private final boolean groups;
  private final byte grouping;
  private final int leastWhole;
  private final int leastFraction;
  private final int mostFraction;
  private final boolean roundsToNearest;
  private final boolean writesBareDigits;

  private FastNumberFormatter(TextFormatter general, ValueType type, DecimalFormat mask) {
    this.general = general;
    this.type = type;
    positive = Affixes.positive(mask);
    negative = Affixes.negative(mask);
    point = (byte) mask.getDecimalFormatSymbols().getDecimalSeparator();
    groups = mask.isGroupingUsed();
    grouping = (byte) mask.getDecimalFormatSymbols().getGroupingSeparator();
    leastWhole = mask.getMinimumIntegerDigits();
    leastFraction = mask.getMinimumFractionDigits();
    mostFraction = mask.getMaximumFractionDigits();
    roundsToNearest = mask.getRoundingMode().name().startsWith("HALF");
    writesBareDigits =
        type == INTEGER && positive.areEmpty() && !groups && leastWhole <= 1 && leastFraction == 0;
  }

  static TextFormatter over(TextFormatter general, ValueType type, DecimalFormat mask) {
    boolean suits =
        NumberMasks.isPlain(mask)
            && (!mask.isGroupingUsed() || NumberMasks.groupsThousands(mask))
            && !mask.isDecimalSeparatorAlwaysShown()
            && mask.getMinimumIntegerDigits() <= Digits.IN_A_LONG
            && mask.getMinimumFractionDigits() <= Digits.IN_A_LONG;
    return suits ? new FastNumberFormatter(general, type, mask) : general;
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    if (!write(values, row, out)) {
      general.format(values, row, out);
    }
  }

  @Override
  public int formatRun(Vector values, int from, int to, VectorBuilder out) {
    int row = from;
    for (; row < to && !values.isNull(row); row++) {
      if (!write(values, row, out.bytes())) {
        break;
      }
      out.endBytes();
    }
    return row;
  }

  // Short, so that it is inlined.
  private boolean write(Vector values, int row, ByteSink out) {
    long bits = values.getLong(row);
    if (writesBareDigits && bits > 0) {
      Digits.put(bits, Digits.count(bits), out);
      return true;
    }
    return writeMasked(values, row, out);
  }

  private boolean writeMasked(Vector values, int row, ByteSink out) {
    if (type == NUMBER) {
      return writeDouble(values.getLong(row) < 0, Math.abs(values.getDouble(row)), out);
    }
    return type == INTEGER
        ? writeExact(values.getLong(row), 0, out)
        : Decimals.isShort(values, row)
            && writeExact(Decimals.shortDigits(values, row), Decimals.scale(values, row), out);
  }

  private boolean writeExact(long digits, int scale, ByteSink out) {
    long size = Math.abs(digits);
    if (size < 0
        || scale > Math.min(mostFraction, Digits.IN_A_LONG)
        || (scale < 0 && Digits.count(size) - scale > Digits.IN_A_LONG)) {
      return false;
    }
    put(digits < 0, scale < 0 ? size * Digits.powerOfTen(-scale) : size, Math.max(0, scale), out);
    return true;
  }

  private boolean writeDouble(boolean minus, double value, ByteSink out) {
    if (!(value < EXACT_LIMIT)) {
      return false;
    }
    int scale = Math.min(mostFraction, Digits.IN_A_DOUBLE - Digits.count((long) value));
    double unit = (double) Digits.powerOfTen(scale);
    double scaled = value * unit;
    double rounded = Math.rint(scaled);
    boolean exact = rounded / unit == value;
    boolean farFromTie = 0.5 - Math.abs(scaled - rounded) > scaled * 1e-15 + 1e-9;
    // Below a thousandth DecimalFormat has rounding quirks of its own.
    if (!exact && !(farFromTie && roundsToNearest && scale == mostFraction && value >= 1e-3)) {
      return false;
    }
    put(minus, (long) rounded, scale, out);
    return true;
  }

  private void put(boolean minus, long digits, int scale, ByteSink out) {
    long whole = scale == 0 ? digits : digits / Digits.powerOfTen(scale);
    long fraction = digits - whole * Digits.powerOfTen(scale);
    int places = scale;
    for (; places - 4 >= leastFraction && fraction % 10_000 == 0; places -= 4) {
      fraction /= 10_000;
    }
    for (; places > leastFraction && fraction % 10 == 0; places--) {
      fraction /= 10;
    }
    int shownPlaces = Math.max(places, leastFraction);
    Affixes affixes = minus ? negative : positive;
    if (affixes.prefix.length > 0) {
      out.put(affixes.prefix);
    }
    putWhole(
        whole, Math.max(Digits.count(whole), Math.max(leastWhole, shownPlaces == 0 ? 1 : 0)), out);
    if (shownPlaces > 0) {
      out.put(point);
      Digits.put(fraction * Digits.powerOfTen(shownPlaces - places), shownPlaces, out);
    }
    if (affixes.suffix.length > 0) {
      out.put(affixes.suffix);
    }
  }

  private void putWhole(long whole, int width, ByteSink out) {
    if (groups && width > NumberMasks.GROUP) {
      putWhole(whole / 1000, width - NumberMasks.GROUP, out);
      out.put(grouping);
      Digits.put(whole % 1000, NumberMasks.GROUP, out);
    } else {
      Digits.put(whole, width, out);
    }
  }
}
