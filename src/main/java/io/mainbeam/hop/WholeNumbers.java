package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a count in the forms that Hop's dialogs take: 1500, 1,500, 1.5k, 15e2 or 1.5x10^3. */
public final class WholeNumbers {
  private static final Pattern GROUPED = Pattern.compile("[+-]?(\\d[\\d,]*|\\d{1,3}(\\.\\d{3})+)");
  private static final Pattern SCALED =
      Pattern.compile("([+-]?[\\d.,]*)(?:([kmgb])|(?:e|[x×]?10\\^)\\+?(\\d{1,2}))");
  private static final Map<String, Integer> ZEROS = Map.of("k", 3, "m", 6, "g", 9, "b", 9);

  private WholeNumbers() {}

  /** Like {@link #read}, for a setting that may be left empty. */
  public static long readOr(long whenEmpty, String setting, String text, Variables variables) {
    return variables.resolveFully(text).isBlank() ? whenEmpty : read(setting, text, variables);
  }

  public static long read(String setting, String text, Variables variables) {
    String resolved = variables.resolveFully(text);
    try {
      return parse(resolved.replaceAll("[\\s_]", "").toLowerCase(Locale.ROOT))
          .toBigInteger()
          .longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new MainBeamException(
              BAD_SETTING, "%s cannot be %s".formatted(setting, MainBeamException.quote(resolved)))
          .withFix("give a whole number");
    }
  }

  /** Like {@link #read}, for a setting that has bounds. */
  public static long readWithin(
      long least, long most, String setting, String text, Variables variables) {
    long value = read(setting, text, variables);
    if (value < least || value > most) {
      throw new MainBeamException(BAD_SETTING, "%s cannot be %s".formatted(setting, value))
          .withFix("give a number from %s to %s".formatted(least, most));
    }
    return value;
  }

  private static BigDecimal parse(String text) {
    if (GROUPED.matcher(text).matches()) {
      return new BigDecimal(text.replaceAll("[.,]", ""));
    }
    Matcher scaled = SCALED.matcher(text);
    if (!scaled.matches()) {
      throw new NumberFormatException(text);
    }
    // Before a scale, the last point or comma is the decimal one.
    String digits = scaled.group(1).replaceAll("[.,](?=.*[.,])", "").replace(',', '.');
    return new BigDecimal(text.startsWith("10^") ? "1" : digits)
        .movePointRight(
            scaled.group(2) == null
                ? Integer.parseInt(scaled.group(3))
                : requireNonNull(ZEROS.get(scaled.group(2))));
  }
}
