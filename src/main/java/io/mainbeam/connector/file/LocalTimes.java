package io.mainbeam.connector.file;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** Converts the local dates and times of a file to instants that a mask formats unchanged. */
public final class LocalTimes {
  /**
   * Masks use {@link Calendar}, which unlike java.time has no local mean time before 1900, and is
   * Julian before 1582.
   */
  private static final int LAST_DIVERGENT_YEAR = 1900;

  private final TimeZone zone;
  private final ZoneId zoneId;

  public LocalTimes(TimeZone zone) {
    this.zone = zone;
    zoneId = zone.toZoneId();
  }

  public Instant toInstant(LocalDateTime time) {
    if (time.getYear() > LAST_DIVERGENT_YEAR) {
      return time.atZone(zoneId).toInstant();
    }
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return calendar.toInstant().plusNanos(time.getNano());
  }
}
