package io.mainbeam.connector.excel;

import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A spreadsheet file. A cell is a String, a Double, a Boolean, a LocalDateTime or null; a formula
 * gives its last result.
 */
interface Workbook extends Closeable {
  /** Each empty row before a sheet's last may become a row. */
  int MOST_ROWS = 1 << 24;

  int MAX_COLUMNS = 1 << 14;

  /** The date of a cell that holds only a time of day. */
  LocalDate TIME_ONLY_DATE = LocalDate.of(1899, 12, 31);

  /** Stands for a cell that shows an error, such as a division by zero. */
  Object ERROR = new Object();

  List<String> sheetNames() throws IOException;

  /** Gives a sheet's rows in order. Those with nothing in them may be left out. */
  void read(String sheet, RowConsumer rows) throws IOException;

  /** Parses an ISO 8601 date, time or both. Cells have no zone, so an offset is ignored. */
  static LocalDateTime parseIsoTime(String text) {
    if (text.indexOf('T') > 0) {
      return LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME);
    }
    return text.indexOf(':') > 0 && text.indexOf(':') <= "Thh".length()
        ? TIME_ONLY_DATE.atTime(LocalTime.parse(text.replace("T", ""), DateTimeFormatter.ISO_TIME))
        : LocalDate.parse(text, DateTimeFormatter.ISO_DATE).atStartOfDay();
  }

  /** Takes a row's cells, from the first column on. */
  interface RowConsumer {
    void accept(int index, List<@Nullable Object> cells);
  }
}
