package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.value.Block;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.WallClock;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.jdbc.TimestampUtils;

/**
 * Sends rows to PostgreSQL in the text format of COPY. A column gets what an INSERT would give it.
 */
final class CopyBatch implements Batch {
  private static final int MESSAGE_BYTES = 1 << 16;
  private static final int LONGEST_INTEGER = 20;
  private static final String SPECIAL = "\\\t\n\r";
  private static final String ESCAPED = "\\tnr";

  private interface Cell {
    void write(Vector values, int row);
  }

  private final String copy;
  private final Cell[] cells;
  private final ByteSink out = new ByteSink(MESSAGE_BYTES);
  private final WallClock clock;
  private final TimestampUtils timestamps;
  private final Calendar calendar;

  CopyBatch(String copy, List<SqlColumn> columns, List<ValueType> types, Database database) {
    this.copy = copy;
    TimeZone zone = database.conventions().zone();
    clock = new WallClock(zone);
    timestamps = new TimestampUtils(false, () -> zone);
    calendar = new GregorianCalendar(zone, Locale.ROOT);
    cells = new Cell[types.size()];
    Arrays.setAll(cells, place -> cell(types.get(place), columns.get(place), database));
  }

  @Override
  public void add(Block rows) {
    Vector[] columns = rows.columns();
    for (int row = 0; row < rows.size(); row++) {
      for (int place = 0; place < cells.length; place++) {
        if (columns[place].isNull(row)) {
          out.put('\\');
          out.put('N');
        } else {
          cells[place].write(columns[place], row);
        }
        out.put(place == cells.length - 1 ? '\n' : '\t');
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return out.size();
  }

  @Override
  public void send(Link link) throws SQLException {
    CopyIn stream = link.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(copy);
    for (int at = 0; at < out.size(); at += MESSAGE_BYTES) {
      stream.writeToCopy(out.array(), at, Math.min(MESSAGE_BYTES, out.size() - at));
    }
    stream.endCopy();
  }

  @Override
  public void clear() {
    out.setSize(0);
  }

  private Cell cell(ValueType type, SqlColumn column, Database database) {
    boolean isWhole =
        Set.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT).contains(column.sqlType());
    return switch (type) {
      case INTEGER -> (values, row) -> putLong(values.getLong(row), 1);
      case NUMBER ->
          (values, row) ->
              putNumber(isWhole ? Math.rint(values.getDouble(row)) : values.getDouble(row));
      case BIG_NUMBER ->
          (values, row) -> {
            BigDecimal number = Decimals.read(values, row);
            out.putText(
                (isWhole ? number.setScale(0, RoundingMode.HALF_UP) : number).toPlainString());
          };
      case BOOLEAN -> {
        List<String> words =
            Stream.of(false, true)
                .map(truth ->
                    String.valueOf(column.fit(Parameter.of(BOOLEAN, truth), database).value()))
                .toList();
        yield (values, row) -> out.putText(words.get((int) values.getLong(row)));
      }
      case DATE, TIMESTAMP ->
          (values, row) ->
              putTime((Instant) type.read(values, row), column.sqlType() == Types.DATE);
      case BINARY ->
          (values, row) ->
              out.putText(
                  "\\\\x"
                      + HexFormat.of()
                          .formatHex(values.heap(), values.start(row), values.end(row)));
      case STRING, INTERNET_ADDRESS, JSON, UUID -> this::putEscaped;
    };
  }

  private void putEscaped(Vector values, int row) {
    byte[] heap = values.heap();
    byte[] text = out.reserve(2L * values.length(row));
    int size = out.size();
    for (int at = values.start(row), end = values.end(row); at < end; at++) {
      byte next = heap[at];
      int special = next == '\\' || (next >= '\t' && next <= '\r') ? SPECIAL.indexOf(next) : -1;
      if (special >= 0) {
        text[size++] = '\\';
        next = (byte) ESCAPED.charAt(special);
      }
      text[size++] = next;
    }
    out.setSize(size);
  }

  private void putNumber(double number) {
    // Most numbers are amounts, and Double.toString is slow.
    long cents = Math.round(Math.abs(number) * 100);
    if (number != 0 && cents < 1e15 && cents / 100.0 == Math.abs(number)) {
      if (number < 0) {
        out.put('-');
      }
      putLong(cents / 100, 1);
      if (cents % 100 != 0) {
        out.put('.');
        putLong(cents % 10 == 0 ? cents % 100 / 10 : cents % 100, cents % 10 == 0 ? 1 : 2);
      }
    } else {
      out.putText(
          Double.isFinite(number)
              ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
              : Double.toString(number));
    }
  }

  private void putTime(Instant time, boolean onlyDay) {
    if (onlyDay && clock.set(time.toEpochMilli())) {
      putLong(clock.year(), 4);
      out.put('-');
      putLong(clock.month(), 2);
      out.put('-');
      putLong(clock.day(), 2);
    } else {
      out.putText(timestamps.toString(calendar, Timestamp.from(time)));
    }
  }

  private void putLong(long value, int leastDigits) {
    if (value < 0) {
      out.putText(Long.toString(value));
      return;
    }
    int digits = 1;
    for (long rest = value; rest >= 10; rest /= 10) {
      digits++;
    }
    byte[] text = out.reserve(LONGEST_INTEGER);
    int start = out.size();
    out.setSize(start + Math.max(digits, leastDigits));
    long rest = value;
    for (int at = out.size() - 1; at >= start; at--, rest /= 10) {
      text[at] = (byte) ('0' + rest % 10);
    }
  }
}
