package io.mainbeam.value.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Reads and writes Dates with any mask. Like Hop, it passes over text that follows the date. */
@SuppressWarnings("JavaUtilDate") // Hop's masks are those of SimpleDateFormat.
final class DateMask implements Mask {
  private final ValueType type;
  private final SimpleDateFormat mask;
  private final @Nullable PartialDateCheck partialCheck;

  DateMask(ValueType type, Format format) {
    this(type, pattern(type, format), format);
  }

  DateMask(ValueType type, String pattern, Format format) {
    this(type, pattern, format, false);
  }

  /** With {@code strict}, the values must pass a {@link PartialDateCheck}. */
  DateMask(ValueType type, String pattern, Format format, boolean strict) {
    this.type = type;
    partialCheck =
        strict ? new PartialDateCheck(type, pattern(type, format), format.dates().locale()) : null;
    try {
      mask = new SimpleDateFormat(pattern, format.dates().locale());
    } catch (IllegalArgumentException e) {
      throw MaskErrors.badMask(pattern, e);
    }
    mask.setTimeZone(format.dates().zone());
    mask.setLenient(format.dates().lenient());
  }

  static String pattern(ValueType type, Format format) {
    return format.mask().isEmpty() ? format.conventions().defaultMask(type) : format.mask();
  }

  SimpleDateFormat mask() {
    return mask;
  }

  @Nullable Instant read(String text, ParsePosition position) {
    Date date = mask.parse(text, position);
    return date == null ? null : date.toInstant();
  }

  /** Reads a whole value, which is {@code original} or has been derived from it. */
  @Nullable Instant readValue(String text, String original) {
    ParsePosition position = new ParsePosition(0);
    Instant time = read(text, position);
    if (time != null && partialCheck != null) {
      partialCheck.check(original, text.substring(position.getIndex()), mask.getCalendar());
    }
    return time;
  }

  String write(Instant time) {
    return mask.format(Date.from(time));
  }

  @Override
  public void parse(byte[] bytes, int start, int end, VectorBuilder out) {
    String text = new String(bytes, start, end - start, UTF_8);
    Instant time = readValue(text, text);
    if (time == null) {
      throw MaskErrors.unreadable(text, type, mask.toPattern());
    }
    type.write(time, out);
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    out.putText(write((Instant) type.read(values, row)));
  }
}
