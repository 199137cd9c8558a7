package io.mainbeam.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.SimpleDateFormat;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTimesTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Paris", "America/New_York", "Asia/Kolkata"})
  void formatsAsTheSameLocalTime(String zoneName) {
    TimeZone zone = TimeZone.getTimeZone(zoneName);
    SimpleDateFormat mask = new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);
    mask.setTimeZone(zone);
    for (int year : new int[] {1, 1500, 1582, 1880, 1899, 1900, 1901, 1910, 2024, 9999}) {
      LocalDateTime time = LocalDateTime.of(year, 12, 31, 6, 0, 1, 45_000_000);
      assertThat(mask.format(new LocalTimes(zone).toInstant(time).toEpochMilli()))
          .isEqualTo(time.toString());
    }
  }
}
