package io.mainbeam.value.mask;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.WallClock;

/** Reads and writes Dates by a {@link DateLayout}, and hands on those that it is unsure of. */
final class FastDateMask implements Mask {
  private final DateMask general;
  private final DateLayout layout;

  private FastDateMask(DateMask general, DateLayout layout) {
    this.general = general;
    this.layout = layout;
  }

  static Mask over(DateMask general) {
    String pattern = general.mask().toPattern();
    DateLayout layout = DateLayout.of(pattern, general.mask(), false);
    Mask mask = layout == null ? general : new FastDateMask(general, layout);
    return pattern.matches("[^HhKkmsz]*") ? new RecentDays(mask) : mask;
  }

  @Override
  public void parse(byte[] text, int start, int end, VectorBuilder out) {
    long time = layout.read(text, start, end);
    if (time == WallClock.UNSURE) {
      general.parse(text, start, end, out);
    } else {
      out.addLong(time);
    }
  }

  @Override
  public void format(Vector values, int row, ByteSink out) {
    if (!layout.write(values.getLong(row), 0, out)) {
      general.format(values, row, out);
    }
  }
}
