package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a result, with the type that Hop gives it.
 *
 * @param sqlType one of {@link Types}
 */
record SqlColumn(String name, int sqlType, ValueType type, int length, int scale)
    implements Serializable {
  private static final int DECIMALS_THAT_MASKS_SHOW = 10;
  private static final Set<Integer> TEXT =
      Set.of(
          Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.CLOB,
          Types.NCLOB);

  static List<SqlColumn> allOf(ResultSetMetaData result, Dialect dialect) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    for (int index = 1; index <= result.getColumnCount(); index++) {
      ValueType type = SqlTypes.of(result, index, dialect);
      int sqlType = result.getColumnType(index);
      int length = result.getPrecision(index);
      boolean isSized =
          (TEXT.contains(sqlType) || sqlType == Types.NUMERIC || sqlType == Types.DECIMAL)
              && length > 0
              && length < Integer.MAX_VALUE;
      columns.add(
          new SqlColumn(
              result.getColumnLabel(index),
              sqlType,
              type,
              isSized ? length : -1,
              isSized && type.isNumeric() ? result.getScale(index) : -1));
    }
    return columns;
  }

  Format format(Conventions conventions) {
    Format format = conventions.format(type).withSize(length, scale);
    return scale > DECIMALS_THAT_MASKS_SHOW
        ? format.withMask("0.0" + "#".repeat(scale - 1))
        : format;
  }

  boolean isText() {
    return TEXT.contains(sqlType);
  }

  boolean isPadded() {
    return sqlType == Types.CHAR || sqlType == Types.NCHAR;
  }

  boolean isDecimal() {
    return sqlType == Types.NUMERIC || sqlType == Types.DECIMAL;
  }

  /** The value of the current row, boxed. */
  @Nullable Object read(ResultSet rows, int index, Link link) throws SQLException {
    try {
      if (link.dialect() == Dialect.SQLITE && type.isNumeric()) {
        return anyNumber(rows.getObject(index));
      }
      Object value =
          switch (type) {
            case INTEGER -> rows.getLong(index);
            case NUMBER -> rows.getDouble(index);
            case BIG_NUMBER -> rows.getBigDecimal(index);
            case BOOLEAN -> rows.getBoolean(index);
            case DATE, TIMESTAMP -> link.times().read(rows, index);
            case BINARY -> rows.getBytes(index);
            case STRING, INTERNET_ADDRESS, JSON, UUID -> rows.getString(index);
          };
      return rows.wasNull() ? null : value;
    } catch (MainBeamException e) {
      throw e.within("column " + MainBeamException.quote(name));
    }
  }

  /** A value as it is written to this column, or compared with it. */
  Parameter fit(Parameter given, Database database) {
    Object value = given.value();
    if (isText() && given.type() == BOOLEAN && !database.hasBooleans()) {
      return Parameter.of(STRING, value == null ? null : value.equals(true) ? "Y" : "N").untyped();
    }
    return isText() && given.type() == INTEGER
        ? Parameter.of(STRING, value == null ? null : value.toString()).untyped()
        : given.untyped();
  }

  /** Whether a value that was read from this column equals one that would be written to it. */
  boolean holds(@Nullable Object stored, Parameter given, Database database) {
    Parameter fitted = fit(given, database);
    Object wanted = fitted.value();
    if (wanted == null || stored == null) {
      return wanted == null
          && (stored == null || (stored.equals("") && database.conventions().emptyIsNull()));
    }
    if (stored instanceof Number && (wanted instanceof Number || wanted instanceof String)) {
      return sameNumbers(stored.toString(), wanted.toString());
    }
    if (stored instanceof String text && wanted instanceof String other && isPadded()) {
      return StringUtils.stripEnd(text, " ").equals(StringUtils.stripEnd(other, " "));
    }
    try {
      Operand value =
          new Operand(
              new Literal(fitted.type(), wanted), database.conventions().format(fitted.type()));
      return Objects.deepEquals(
          stored, fitted.type() == type ? wanted : Literal.evaluate(value.as(type)).value());
    } catch (MainBeamException e) {
      return false;
    }
  }

  private static boolean sameNumbers(String first, String second) {
    try {
      return new BigDecimal(first).compareTo(new BigDecimal(second.strip())) == 0;
    } catch (NumberFormatException e) {
      return first.equals(second);
    }
  }

  // Any column of SQLite may hold anything, and its driver would read text as 0.
  private @Nullable Object anyNumber(@Nullable Object value) {
    try {
      if (value == null) {
        return null;
      }
      if (type == NUMBER) {
        return Double.valueOf(value.toString());
      }
      BigDecimal number = new BigDecimal(value.toString());
      return type == INTEGER ? (Object) number.longValueExact() : number;
    } catch (NumberFormatException | ArithmeticException e) {
      throw new MainBeamException(
              BAD_VALUE,
              "cannot read %s as %s"
                  .formatted(MainBeamException.quote(String.valueOf(value)), type))
          .withFix("CAST the column in the query");
    }
  }
}
