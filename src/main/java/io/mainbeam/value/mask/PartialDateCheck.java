package io.mainbeam.value.mask;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.mainbeam.value.ValueType;
import java.text.DateFormatSymbols;
import java.util.Calendar;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rejects a date that a mask has parsed to a wrong value without failing. */
final class PartialDateCheck {
  private static final int MIN_THREE_DIGIT_YEAR = 100;

  private final ValueType type;
  private final String pattern;
  private final boolean needsFullYear;

  /**
   * Finds an AM or PM marker; null if the mask reads one, or reads no hour that it could change.
   */
  private final @Nullable Pattern halfDayMarker;

  PartialDateCheck(ValueType type, String pattern, Locale locale) {
    this.type = type;
    this.pattern = pattern;
    String letters = pattern.replaceAll("'[^']*'", " ");
    needsFullYear = letters.contains("yyy") || letters.contains("YYY");
    halfDayMarker =
        CharMatcher.anyOf("HhKk").matchesAnyOf(letters) && !letters.contains("a")
            ? Pattern.compile(
                Stream.of(DateFormatSymbols.getInstance(locale).getAmPmStrings())
                    .map(Pattern::quote)
                    .collect(joining("|", "(?iu)(?<!\\p{L})([ap]\\.? ?m|", ")(?!\\p{L})")))
            : null;
  }

  /**
   * @param unparsed the end of {@code text} that the mask has left
   * @param parsed the calendar of the mask, which holds the result
   */
  void check(String text, String unparsed, Calendar parsed) {
    if (halfDayMarker != null && !unparsed.isEmpty() && halfDayMarker.matcher(unparsed).find()) {
      throw MaskErrors.partlyParsed(text, type, pattern, "the mask does not read its AM or PM")
          .withFix("use hh for the hour and a for the marker, as in \"hh:mm a\"");
    }
    int year = parsed.get(Calendar.YEAR);
    // A year such as 0001 is meant as written.
    if (needsFullYear
        && year < MIN_THREE_DIGIT_YEAR
        && parsed.getCalendarType().equals("gregory")
        && !text.contains(String.format(Locale.ROOT, "%04d", year))
        && !text.contains("0000")) {
      throw MaskErrors.partlyParsed(text, type, pattern, "its year has no century")
          .withFix("write the year with four digits, or use yy in the mask");
    }
  }
}
