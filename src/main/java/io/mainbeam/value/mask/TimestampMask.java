package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes Timestamps. A run of more than three S in the mask stands for nanoseconds. */
final class TimestampMask implements Mask {
  private static final Pattern FRACTION = Pattern.compile("S{4,}");
  private static final Pattern JDBC_SYNTAX =
      Pattern.compile("(\\d{4}-\\d\\d?-\\d\\d? \\d\\d?:\\d\\d?:\\d\\d?)(?:\\.(\\d{1,9}))?");
  private static final int NANO_DIGITS = 9;

  private final String pattern;
  private final int fractionDigits;
  private final DateMask before;
  private final DateMask after;
  private final DateMask jdbc;

  /** Where the fraction starts in a mask with nothing between it and the seconds, else -1. */
  private final int fixedFractionStart;

  private final DateMask withZeroFraction;

  TimestampMask(Format format, boolean strict) {
    pattern = DateMask.pattern(TIMESTAMP, format);
    Matcher fraction = FRACTION.matcher(pattern);
    boolean found = fraction.find();
    String head = found ? pattern.substring(0, fraction.start()) : pattern;
    String tail = found ? pattern.substring(fraction.end()) : "";
    fractionDigits = found ? Math.min(NANO_DIGITS, fraction.group().length()) : 0;
    before = new DateMask(TIMESTAMP, head, format, strict);
    after = new DateMask(TIMESTAMP, tail, format);
    withZeroFraction = new DateMask(TIMESTAMP, head + "S" + tail, format, strict);
    fixedFractionStart = head.endsWith("s") ? before.write(Instant.EPOCH).length() : -1;
    jdbc = new DateMask(TIMESTAMP, "yyyy-M-d H:m:s", format);
  }

  @Override
  public void parse(byte[] bytes, int start, int end, VectorBuilder out) {
    String text = new String(bytes, start, end - start, UTF_8);
    Instant time = readJdbcSyntax(text);
    if (time == null) {
      time = fractionDigits == 0 ? before.readValue(text, text) : readWithFraction(text);
    }
    if (time == null) {
      throw MaskErrors.unreadable(text, TIMESTAMP, pattern);
    }
    TIMESTAMP.write(time, out);
  }

  // Hop tries this form before the mask.
  private @Nullable Instant readJdbcSyntax(String text) {
    Matcher parts = JDBC_SYNTAX.matcher(text.strip());
    return parts.matches()
        ? plusFraction(
            jdbc.read(parts.group(1), new ParsePosition(0)),
            requireNonNullElse(parts.group(2), "0"))
        : null;
  }

  private @Nullable Instant readWithFraction(String text) {
    ParsePosition position = new ParsePosition(Math.max(0, fixedFractionStart));
    if (fixedFractionStart < 0 && before.read(text, position) == null) {
      return null;
    }
    int start = position.getIndex();
    int end = start;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    if (end == start) {
      return null;
    }
    Instant seconds =
        withZeroFraction.readValue(text.substring(0, start) + "0" + text.substring(end), text);
    return plusFraction(seconds, text.substring(start, Math.min(end, start + fractionDigits)));
  }

  private static @Nullable Instant plusFraction(@Nullable Instant seconds, String digits) {
    return seconds == null
        ? null
        : seconds.plusNanos(
            Long.parseLong(digits) * Digits.powerOfTen(NANO_DIGITS - digits.length()));
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    Instant time = (Instant) TIMESTAMP.read(values, row);
    out.putText(before.write(time));
    long fraction =
        time.get(ChronoField.NANO_OF_SECOND) / Digits.powerOfTen(NANO_DIGITS - fractionDigits);
    Digits.put(fraction, fractionDigits, out);
    out.putText(after.write(time));
  }
}
