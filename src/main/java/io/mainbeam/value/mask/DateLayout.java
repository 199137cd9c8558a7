package io.mainbeam.value.mask;

import static java.util.stream.Collectors.joining;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.WallClock;
import io.mainbeam.value.Words;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes times straight from and to bytes, wherever {@link SimpleDateFormat} has but one
 * answer.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each value.
final class DateLayout {
  private static final int MILLIS_IN_AN_HOUR = 3_600_000;
  private static final int CASE_BIT = 'a' - 'A';

  private final DatePart[] parts;
  private final WallClock clock;
  private final int firstShortYear;
  private final boolean hasTwelveHours;
  private final int[] values = new int[DatePart.Kind.values().length];

  private DateLayout(List<DatePart> parts, SimpleDateFormat mask) {
    this.parts = parts.toArray(DatePart[]::new);
    clock = new WallClock(mask.getTimeZone());
    firstShortYear = mask.get2DigitYearStart().toInstant().atZone(ZoneOffset.UTC).getYear();
    hasTwelveHours = parts.stream().anyMatch(part -> part.letter == 'h');
    values[DatePart.Kind.YEAR.ordinal()] = 1970;
    values[DatePart.Kind.MONTH.ordinal()] = 1;
    values[DatePart.Kind.DAY.ordinal()] = 1;
  }

  /** The layout of a pattern, with the mask's zone and names, or null if it has no fast path. */
  static @Nullable DateLayout of(String pattern, SimpleDateFormat mask, boolean isTimestamp) {
    List<DatePart> parts = DatePart.of(pattern, mask.getDateFormatSymbols(), isTimestamp);
    String letters = parts.stream().map(part -> String.valueOf(part.letter)).collect(joining());
    boolean suits =
        parts.size() > 1
            && letters.toLowerCase(Locale.ROOT).replaceAll("[^h]", "").length() <= 1
            && letters.chars().distinct().count() == letters.length()
            && (letters.contains("h") || !letters.contains("a"))
            && IntStream.range(0, parts.size())
                .noneMatch(i ->
                    parts.get(i).kind == DatePart.Kind.FRACTION
                        && (i == 0 || parts.get(i - 1).after.length == 0))
            && mask.getCalendar().getCalendarType().equals("gregory")
            && mask.getNumberFormat().format(0).equals("0");
    return suits ? new DateLayout(parts, mask) : null;
  }

  /** Epoch milliseconds, without any {@link #fractionNanos}, or {@link WallClock#UNSURE}. */
  long read(byte[] text, int start, int end) {
    int at = start;
    for (int i = 0; i < parts.length; i++) {
      DatePart part = parts[i];
      // SimpleDateFormat counts digits only where one number touches the next.
      boolean touches = part.after.length == 0 && i + 1 < parts.length && parts[i + 1].isNumber();
      at =
          part.isNumber()
              ? readNumber(part, touches, text, at, end)
              : readName(part, text, at, end);
      if (at < 0 || !Words.startsWith(text, at, end, part.after)) {
        return WallClock.UNSURE;
      }
      at += part.after.length;
    }
    int hour = value(DatePart.Kind.HOUR);
    int minute = value(DatePart.Kind.MINUTE);
    int second = value(DatePart.Kind.SECOND);
    if (at != end
        || minute > 59
        || second > 59
        || (hasTwelveHours ? hour < 1 || hour > 12 : hour > 23)) {
      return WallClock.UNSURE;
    }
    int hourOfDay = hasTwelveHours ? hour % 12 + 12 * value(DatePart.Kind.HALF_DAY) : hour;
    return clock.toInstant(
        value(DatePart.Kind.YEAR),
        value(DatePart.Kind.MONTH),
        value(DatePart.Kind.DAY),
        ((hourOfDay * 60 + minute) * 60 + second) * 1000 + value(DatePart.Kind.MILLISECOND));
  }

  /** The fraction of a second in the text that was last read. */
  int fractionNanos() {
    return value(DatePart.Kind.FRACTION);
  }

  /** Writes nothing for a time outside the plain years. */
  boolean write(long epochMillis, int nanoOfSecond, ByteSink out) {
    if (!clock.set(epochMillis)) {
      return false;
    }
    for (DatePart part : parts) {
      int value = shown(part, nanoOfSecond);
      if (part.isNumber()) {
        Digits.put(value, Math.max(part.width, Digits.count(value)), out);
      } else {
        out.put(part.names[value]);
      }
      if (part.after.length > 0) {
        out.put(part.after);
      }
    }
    return true;
  }

  private int shown(DatePart part, int nanoOfSecond) {
    int time = clock.millisOfDay();
    return switch (part.kind) {
      case YEAR -> part.width == 2 ? clock.year() % 100 : clock.year();
      case MONTH -> part.isNumber() ? clock.month() : clock.month() - 1;
      case DAY -> clock.day();
      case HOUR ->
          hasTwelveHours ? (time / MILLIS_IN_AN_HOUR + 11) % 12 + 1 : time / MILLIS_IN_AN_HOUR;
      case HALF_DAY -> time / (12 * MILLIS_IN_AN_HOUR);
      case MINUTE -> time / 60_000 % 60;
      case SECOND -> time / 1000 % 60;
      case MILLISECOND -> time % 1000;
      case FRACTION -> nanoOfSecond / (int) Digits.powerOfTen(part.mostDigits - part.width);
      case WEEKDAY -> clock.date().getDayOfWeek().getValue() % 7;
    };
  }

  private int value(DatePart.Kind kind) {
    return values[kind.ordinal()];
  }

  /** Gives where the number ends, or -1. */
  private int readNumber(DatePart part, boolean touches, byte[] text, int start, int end) {
    boolean isFraction = part.kind == DatePart.Kind.FRACTION;
    int stop = Math.min(end, start + (touches || isFraction ? part.width : part.mostDigits));
    int value = 0;
    int at = start;
    for (; at < stop && isDigit(text[at]); at++) {
      value = value * 10 + text[at] - '0';
    }
    int count = at - start;
    if (count == 0
        || (touches ? count < part.width || isFraction : at < end && isDigit(text[at]))) {
      return -1;
    }
    if (isFraction) {
      value *= (int) Digits.powerOfTen(part.mostDigits - count);
    } else if (part.kind == DatePart.Kind.YEAR && count == 2 && part.width <= 2) {
      int ahead = Math.floorMod(value - firstShortYear, 100);
      // Near the edge of the century that two digits stand for, the day decides.
      value = ahead <= 1 || ahead == 99 ? 0 : firstShortYear + ahead;
    }
    values[part.kind.ordinal()] = value;
    return at;
  }

  /**
   * Gives where the name ends, or -1. A weekday may contradict the date, so it is not read here.
   */
  private int readName(DatePart part, byte[] text, int start, int end) {
    for (int index = 0; part.kind != DatePart.Kind.WEEKDAY && index < part.names.length; index++) {
      byte[] name = part.names[index];
      int same = 0;
      while (same < name.length
          && start + same < end
          && (text[start + same] | CASE_BIT) == (name[same] | CASE_BIT)) {
        same++;
      }
      if (same == name.length) {
        values[part.kind.ordinal()] = part.kind == DatePart.Kind.MONTH ? index + 1 : index;
        return start + same;
      }
    }
    return -1;
  }

  private static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }
}
