package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import io.mainbeam.value.Timestamps;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.WallClock;
import java.text.SimpleDateFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes Timestamps by {@link DateLayout}s, and hands on those that they are unsure of.
 */
final class FastTimestampMask implements Mask {
  private static final String JDBC_PATTERN = "yyyy-M-d H:m:s";
  private static final int YEAR_DIGITS = 4;
  private static final int NANOS_IN_A_MILLI = 1_000_000;

  private final TimestampMask general;
  private final @Nullable DateLayout own;
  private final @Nullable DateLayout jdbc;
  private final @Nullable DateLayout jdbcWithFraction;

  FastTimestampMask(Format format, boolean strict) {
    general = new TimestampMask(format, strict);
    SimpleDateFormat symbols = new DateMask(TIMESTAMP, "", format).mask();
    own = DateLayout.of(DateMask.pattern(TIMESTAMP, format), symbols, true);
    jdbc = DateLayout.of(JDBC_PATTERN, symbols, true);
    jdbcWithFraction = DateLayout.of(JDBC_PATTERN + ".SSSSSSSSS", symbols, true);
  }

  @Override
  public void parse(byte[] text, int start, int end, VectorBuilder out) {
    DateLayout layout = layoutFor(text, start, end);
    long time = layout == null ? WallClock.UNSURE : layout.read(text, start, end);
    if (layout == null || time == WallClock.UNSURE) {
      general.parse(text, start, end, out);
    } else {
      Timestamps.write(
          Math.floorDiv(time, 1000),
          Math.floorMod(time, 1000) * NANOS_IN_A_MILLI + layout.fractionNanos(),
          out);
    }
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    long seconds = Timestamps.seconds(values, row);
    int nanos = Timestamps.nanos(values, row);
    if (own == null
        || Math.abs(seconds) > Long.MAX_VALUE / 2000
        || !own.write(seconds * 1000 + nanos / NANOS_IN_A_MILLI, nanos, out)) {
      general.format(values, row, out);
    }
  }

  /** JDBC's syntax comes before the mask, for any text that may be in it. */
  private @Nullable DateLayout layoutFor(byte[] text, int start, int end) {
    if (end - start <= YEAR_DIGITS || text[start] <= ' ') {
      return null;
    }
    boolean hasSpace = false;
    boolean hasPoint = false;
    for (int at = start; text[start + YEAR_DIGITS] == '-' && at < end; at++) {
      hasSpace |= text[at] == ' ';
      hasPoint |= text[at] == '.';
    }
    return !hasSpace ? own : hasPoint ? jdbcWithFraction : jdbc;
  }
}
