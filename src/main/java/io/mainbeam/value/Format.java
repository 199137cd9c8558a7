package io.mainbeam.value;

import java.io.Serializable;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * How a field's values become text, and how a String field's text becomes other values.
 *
 * @param mask a {@code java.text} pattern, or empty
 * @param length -1 when unset, like {@code precision}
 * @param charset turns the field's text into Binary and back
 * @param collation how a sort last compared the field's text, which later comparisons follow
 */
public record Format(
    Conventions conventions,
    String mask,
    int length,
    int precision,
    Numbers numbers,
    Dates dates,
    String charset,
    Collation collation)
    implements Serializable {

  /** The settings for numbers. An empty symbol is the locale's. */
  public record Numbers(
      String decimal, String grouping, String currency, RoundingMode rounding, boolean lenient)
      implements Serializable {}

  /** The settings for dates and timestamps. */
  public record Dates(Locale locale, TimeZone zone, boolean lenient) implements Serializable {}

  /** With the {@code strength} of a {@code java.text.Collator}, that alone decides about case. */
  public record Collation(boolean ignoresCase, @Nullable Integer strength) implements Serializable {
    public static final Collation EXACT = new Collation(false, null);
  }

  public Format withCollation(Collation newCollation) {
    return new Format(conventions, mask, length, precision, numbers, dates, charset, newCollation);
  }

  public Format withMask(String newMask) {
    return new Format(conventions, newMask, length, precision, numbers, dates, charset, collation);
  }

  public Format withSize(int newLength, int newPrecision) {
    return new Format(
        conventions, mask, newLength, newPrecision, numbers, dates, charset, collation);
  }

  public Format withNumbers(Numbers newNumbers) {
    return new Format(conventions, mask, length, precision, newNumbers, dates, charset, collation);
  }

  public Format withSymbols(String decimal, String grouping, String currency) {
    return withNumbers(
        new Numbers(decimal, grouping, currency, numbers.rounding(), numbers.lenient()));
  }

  public Format withDates(Dates newDates) {
    return new Format(conventions, mask, length, precision, numbers, newDates, charset, collation);
  }

  public Format withCharset(String newCharset) {
    return new Format(
        conventions,
        mask,
        length,
        precision,
        numbers,
        dates,
        Texts.charset(newCharset).name(),
        collation);
  }
}
