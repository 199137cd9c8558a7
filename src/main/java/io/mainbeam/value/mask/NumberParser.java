package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.Decimals;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.VectorBuilder;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers with any mask. */
final class NumberParser implements TextParser {
  /**
   * An exponent as spreadsheets and most languages write it; DecimalFormat takes only E3 and E-3.
   */
  private static final Pattern EXPONENT = Pattern.compile("(?<=\\d)[eE](?:\\+|(-))?(\\d{1,3})$");

  private final ValueType type;
  private final Format format;
  private final DecimalFormat mask;
  private final boolean rejectsFraction;
  private final @Nullable DecimalFormat unpadded;
  private final @Nullable Pattern strayGrouping;

  /**
   * @param padded whether blanks around the value or around the mask's sign need not match
   * @param strict whether a non-zero fraction in an Integer is an error, and not truncated
   */
  NumberParser(ValueType type, Format format, boolean padded, boolean strict) {
    rejectsFraction = strict && type == INTEGER;
    this.type = type;
    this.format = format;
    mask = NumberMasks.forReading(format);
    mask.setParseBigDecimal(type != NUMBER);
    unpadded = padded ? withoutBlanks(mask) : null;
    strayGrouping = strayGrouping(mask);
  }

  boolean rejectsFraction() {
    return rejectsFraction;
  }

  DecimalFormat mask() {
    return mask;
  }

  @Override
  public void parse(byte[] bytes, int start, int end, VectorBuilder out) {
    String text = new String(bytes, start, end - start, UTF_8);
    Number number = read(text, mask);
    if (number == null && unpadded != null) {
      String exponent =
          Matcher.quoteReplacement(mask.getDecimalFormatSymbols().getExponentSeparator());
      number = read(EXPONENT.matcher(text.strip()).replaceFirst(exponent + "$1$2"), unpadded);
    }
    if (number == null && type == BIG_NUMBER) {
      number = plainDecimal(unpadded == null ? text : text.strip());
    }
    if (number == null
        || (type != NUMBER
            && !Double.isFinite(number.doubleValue())
            && !(number instanceof BigDecimal))) {
      throw MaskErrors.unreadable(text, type, format.mask());
    }
    if (type == NUMBER) {
      out.addDouble(number.doubleValue());
      return;
    }
    // DecimalFormat gives negative zero as a Double even when asked for BigDecimals.
    BigDecimal decimal = number instanceof BigDecimal exact ? exact : BigDecimal.ZERO;
    if (rejectsFraction && decimal.stripTrailingZeros().scale() > 0) {
      throw MaskErrors.partlyParsed(text, type, format.mask(), "it has a fraction")
          .withFix("correct the value, or read the field as Number or BigNumber and round it");
    }
    type.write(type == INTEGER ? (Object) Decimals.toLong(decimal) : decimal, out);
  }

  private @Nullable Number read(String text, DecimalFormat with) {
    ParsePosition position = new ParsePosition(0);
    Number number = with.parse(text, position);
    if (number == null || format.numbers().lenient()) {
      return number;
    }
    if (position.getIndex() < text.length()) {
      return null;
    }
    if (strayGrouping != null && strayGrouping.matcher(text).find()) {
      DecimalFormatSymbols symbols = mask.getDecimalFormatSymbols();
      throw MaskErrors.unreadable(text, type, format.mask())
          .withFix(
              "'%s' groups thousands here and '%s' is the decimal symbol; set the field's symbols, or the JVM's locale, to match the data"
                  .formatted(symbols.getGroupingSeparator(), symbols.getDecimalSeparator()));
    }
    return number;
  }

  // DecimalFormat drops a grouping symbol wherever it stands, which would read "1,5" as 15.
  private static @Nullable Pattern strayGrouping(DecimalFormat mask) {
    char grouping = mask.getDecimalFormatSymbols().getGroupingSeparator();
    if (!mask.isGroupingUsed()
        || grouping == mask.getDecimalFormatSymbols().getDecimalSeparator()) {
      return null;
    }
    String symbol = Pattern.quote(String.valueOf(grouping));
    String wholeGroup = "\\d{" + mask.getGroupingSize() + "}(?!\\d)";
    String indianGroup = "\\d\\d" + symbol;
    return Pattern.compile(
        "(?<!\\d)0?"
            + symbol
            + "\\d|"
            + symbol
            + "(?=\\d)(?!"
            + wholeGroup
            + "|"
            + indianGroup
            + ")");
  }

  private static @Nullable BigDecimal plainDecimal(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static DecimalFormat withoutBlanks(DecimalFormat mask) {
    DecimalFormat copy = (DecimalFormat) mask.clone();
    copy.setPositivePrefix(mask.getPositivePrefix().strip());
    copy.setNegativePrefix(mask.getNegativePrefix().strip());
    copy.setPositiveSuffix(mask.getPositiveSuffix().strip());
    copy.setNegativeSuffix(mask.getNegativeSuffix().strip());
    return copy;
  }
}
