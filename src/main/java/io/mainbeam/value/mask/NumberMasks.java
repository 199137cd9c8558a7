package io.mainbeam.value.mask;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;

/** Builds the {@link DecimalFormat} that Hop would use for a field. */
final class NumberMasks {
  static final int GROUP = 3;

  private static final int LONGEST_PADDING = 10_000;

  private NumberMasks() {}

  /** Without a mask, text is read as the locale writes numbers. */
  static DecimalFormat forReading(Format format) {
    return decimalFormat(format.mask(), format);
  }

  static DecimalFormat forWriting(ValueType type, Format format) {
    if (!format.mask().isEmpty()) {
      return decimalFormat(format.mask(), format);
    }
    return decimalFormat(
        format.length() < 1 ? format.conventions().defaultMask(type) : paddingMask(type, format),
        format);
  }

  static TextFormatter formatter(ValueType type, DecimalFormat mask) {
    return (values, row, out) -> {
      Object value = type.read(values, row);
      try {
        out.putText(mask.format(value));
      } catch (ArithmeticException e) {
        throw new MainBeamException(
                BAD_VALUE,
                "%s has more decimals than the mask %s".formatted(value, mask.toPattern()))
            .withFix("choose a rounding type other than \"unnecessary\"");
      }
    };
  }

  /** Whether a mask writes ASCII digits with no exponent, percent or currency. */
  static boolean isPlain(DecimalFormat mask) {
    String pattern = mask.toPattern();
    DecimalFormatSymbols symbols = mask.getDecimalFormatSymbols();
    return mask.getMultiplier() == 1
        && pattern.indexOf('E') < 0
        && pattern.indexOf('\u00A4') < 0
        && symbols.getZeroDigit() == '0'
        && symbols.getDecimalSeparator() < '0';
  }

  /** Whether it puts one ASCII symbol between thousands. */
  static boolean groupsThousands(DecimalFormat mask) {
    DecimalFormatSymbols symbols = mask.getDecimalFormatSymbols();
    return mask.isGroupingUsed()
        && mask.getGroupingSize() == GROUP
        && symbols.getGroupingSeparator() < '0'
        && symbols.getGroupingSeparator() != symbols.getDecimalSeparator();
  }

  // A field with a length and no mask is padded with zeros, behind a place for the sign.
  private static String paddingMask(ValueType type, Format format) {
    int length = Math.min(format.length(), LONGEST_PADDING);
    int precision = format.precision();
    String digits;
    if (type == INTEGER) {
      digits = "0".repeat(length);
    } else if (precision < 0) {
      digits = "0".repeat(length) + ".00";
    } else if (precision <= length) {
      digits = "0".repeat(length - precision) + "." + "0".repeat(precision);
    } else {
      digits = "0".repeat(length + 1);
    }
    return " " + digits + ";-" + digits;
  }

  private static DecimalFormat decimalFormat(String pattern, Format format) {
    Format.Numbers numbers = format.numbers();
    DecimalFormat mask = (DecimalFormat) NumberFormat.getInstance(format.conventions().locale());
    DecimalFormatSymbols symbols = mask.getDecimalFormatSymbols();
    if (!numbers.currency().isEmpty()) {
      symbols.setCurrencySymbol(numbers.currency());
    }
    if (!numbers.grouping().isEmpty()) {
      symbols.setGroupingSeparator(numbers.grouping().charAt(0));
    }
    if (!numbers.decimal().isEmpty()) {
      symbols.setDecimalSeparator(numbers.decimal().charAt(0));
    }
    mask.setDecimalFormatSymbols(symbols);
    mask.setRoundingMode(numbers.rounding());
    try {
      if (!pattern.isEmpty()) {
        mask.applyPattern(pattern);
      }
    } catch (IllegalArgumentException e) {
      throw MaskErrors.badMask(pattern, e);
    }
    return mask;
  }
}
