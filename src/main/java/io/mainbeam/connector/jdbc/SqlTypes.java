package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.value.ValueType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;

/** Chooses the type of the field that a database's column becomes. */
final class SqlTypes {
  private static final int DIGITS_IN_AN_INTEGER = 18;
  private static final int DIGITS_IN_A_NUMBER = 15;
  private static final int DIGITS_OF_MILLISECONDS = 3;

  private SqlTypes() {}

  static ValueType of(ResultSetMetaData result, int index, Dialect dialect) throws SQLException {
    String name = String.valueOf(result.getColumnTypeName(index)).toUpperCase(Locale.ROOT);
    int digits = result.getPrecision(index);
    if (name.matches("U?HUGEINT|UBIGINT|BIGINT UNSIGNED")) {
      return BIG_NUMBER;
    }
    if (name.equals("YEAR")) {
      return INTEGER;
    }
    if (name.equals("UUID") || (dialect == Dialect.POSTGRESQL && name.equals("MONEY"))) {
      return STRING;
    }
    if (dialect == Dialect.SQLITE && name.matches("DATETIME|TIMESTAMP")) {
      return TIMESTAMP;
    }
    // An expression has no type in SQLite until it has a value.
    if (dialect == Dialect.SQLITE
        && name.equals("NUMERIC")
        && result.getTableName(index).isEmpty()) {
      return STRING;
    }
    return switch (result.getColumnType(index)) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> NUMBER;
      case Types.NUMERIC, Types.DECIMAL -> decimalType(digits, result.getScale(index));
      case Types.BOOLEAN -> BOOLEAN;
      case Types.BIT -> digits <= 1 ? BOOLEAN : dialect.isMySql() ? BINARY : STRING;
      case Types.DATE -> DATE;
      case Types.TIME -> result.getScale(index) > DIGITS_OF_MILLISECONDS ? TIMESTAMP : DATE;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BINARY;
      default -> STRING;
    };
  }

  private static ValueType decimalType(int digits, int scale) {
    if (digits <= 0 || scale < 0) {
      return BIG_NUMBER;
    }
    if (scale == 0) {
      return digits <= DIGITS_IN_AN_INTEGER ? INTEGER : BIG_NUMBER;
    }
    return digits <= DIGITS_IN_A_NUMBER ? NUMBER : BIG_NUMBER;
  }
}
