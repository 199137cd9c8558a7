package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a dimension's surrogate keys come from.
 *
 * @param unknown the key of the row that stands for all that the dimension lacks
 * @param place that of the key among a row's values, if a field has it
 */
record KeySource(
    Method method, Parameter unknown, boolean addsUnknown, TableName sequence, int place)
    implements Serializable {
  /** Named as Hop's codes. */
  enum Method {
    AUTOINC,
    SEQUENCE,
    TABLEMAX,
    UUID,
    FIELD
  }

  /** {@code type} is that of the keys. */
  static Parameter unknownKey(Method method, ValueType type, Dialect dialect) {
    if (method == Method.UUID) {
      return Parameter.of(STRING, new java.util.UUID(0, 0).toString());
    }
    // These never number a row 0.
    boolean startsAtOne =
        method == Method.AUTOINC
            && (dialect.isMySql()
                || dialect == Dialect.SQLITE
                || dialect == Dialect.SNOWFLAKE
                || dialect == Dialect.OTHER);
    return Parameter.of(
        type,
        switch (type) {
          case INTEGER -> startsAtOne ? 1L : 0L;
          case STRING -> "?";
          case BINARY -> new byte[1];
          default -> null;
        });
  }

  ValueType type() {
    return unknown.type();
  }

  /** A key that was read from the table, in the type of our keys. */
  @Nullable Object fromStored(@Nullable Object key) {
    return key instanceof Number number && type() == INTEGER ? (Object) number.longValue() : key;
  }

  /** The key of a new version, unless the table generates it. */
  @Nullable Object next(Link link, Table table, SqlColumn column, List<Parameter> row)
      throws SQLException {
    return switch (method) {
      case AUTOINC -> null;
      case SEQUENCE -> link.number(link.dialect().nextValue(sequence.toSql(link)));
      case TABLEMAX ->
          requireNonNullElse(
                  link.number("SELECT MAX(" + table.sql(column) + ") FROM " + table.sql()), 0L)
              + 1;
      case UUID -> java.util.UUID.randomUUID().toString();
      case FIELD -> row.get(place).value();
    };
  }
}
