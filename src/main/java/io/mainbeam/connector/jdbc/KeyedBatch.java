package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.INTEGER;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Applies rows with distinct keys as a set: one query finds all their stored rows, one statement
 * deletes, and batches update and insert. It throws where the result could differ from that of
 * applying them one by one.
 */
final class KeyedBatch implements RowStore {
  /**
   * Within Oracle's limit for a list, SQLite's for an expression and SQL Server's for parameters.
   */
  private static final int MAX_KEY_VALUES = 900;

  private final Link link;
  private final Table table;
  private final List<List<Criterion>> keys;
  private final Map<String, List<List<Parameter>>> updates = new LinkedHashMap<>();
  private final List<Map<String, Parameter>> inserts = new ArrayList<>();
  private boolean deletes;
  private @Nullable Map<List<Object>, @Nullable Object[]> storedRows;

  KeyedBatch(Link link, Table table, List<List<Criterion>> keys) {
    this.link = link;
    this.table = table;
    this.keys = keys;
  }

  /** How many leading rows have keys that the database certainly tells apart. */
  static int countIndependentRows(Link link, Table table, List<List<Criterion>> keys)
      throws SQLException {
    Set<List<Object>> seen = new HashSet<>();
    for (List<Criterion> key : keys) {
      List<Object> values =
          (seen.size() + 1) * key.size() > MAX_KEY_VALUES ? null : normalizeKey(link, table, key);
      if (values == null
          || !seen.add(
              values.stream()
                  .map(value -> value instanceof String text ? Changes.foldText(text) : value)
                  .toList())) {
        break;
      }
    }
    return seen.size();
  }

  @Override
  public @Nullable Object @Nullable [] first(Collection<String> columns, List<Criterion> criteria)
      throws SQLException {
    storedRows = storedRows == null ? fetchStoredRows(columns) : storedRows;
    return storedRows.get(normalizeKey(link, table, criteria));
  }

  @Override
  public void insert(Map<String, Parameter> row) {
    inserts.add(row);
  }

  @Override
  public void update(Map<String, Parameter> row, List<Criterion> criteria) throws SQLException {
    List<Parameter> values = new ArrayList<>();
    updates
        .computeIfAbsent(table.buildUpdate(row, criteria, values), sql -> new ArrayList<>())
        .add(values);
  }

  @Override
  public void delete(List<Criterion> criteria) {
    deletes = true;
  }

  void execute() throws SQLException {
    table.beginWrite();
    if (deletes) {
      List<Parameter> values = new ArrayList<>();
      link.update("DELETE FROM " + table.sql() + buildWhere(values), values);
    }
    for (Map.Entry<String, List<List<Parameter>>> update : updates.entrySet()) {
      link.updateAll(update.getKey(), update.getValue());
    }
    if (!inserts.isEmpty()) {
      List<List<Parameter>> rows = new ArrayList<>();
      for (Map<String, Parameter> row : inserts) {
        rows.add(table.fit(row));
      }
      link.updateAll(table.insertInto(table.sql(), table.columns(inserts.get(0).keySet())), rows);
    }
  }

  private Map<List<Object>, @Nullable Object[]> fetchStoredRows(Collection<String> names)
      throws SQLException {
    Set<@Nullable List<Object>> requested = new HashSet<>();
    for (List<Criterion> key : keys) {
      requested.add(normalizeKey(link, table, key));
    }
    List<SqlColumn> columns = table.columns(names);
    columns.addAll(table.columns(Lists.transform(keys.get(0), Criterion::column)));
    List<Parameter> values = new ArrayList<>();
    Query query =
        new Query(
            "SELECT " + table.sql(columns) + " FROM " + table.sql() + buildWhere(values),
            columns,
            0);
    Map<List<Object>, @Nullable Object[]> found = new HashMap<>();
    try (ResultSet rows = query.open(link, values)) {
      while (rows.next()) {
        @Nullable Object[] row = Query.readRow(columns, rows, link);
        List<@Nullable Object> key = new ArrayList<>();
        for (int index = names.size(); index < row.length; index++) {
          key.add(normalizeValue(link, columns.get(index), row[index]));
        }
        if (key.contains(null) || !requested.contains(key)) {
          throw new Change.Refused("the collation matches keys that differ");
        }
        found.putIfAbsent(List.copyOf(key), row);
      }
    }
    return found;
  }

  /** Selects the rows of all keys, and adds the clause's parameters to {@code values}. */
  private String buildWhere(List<Parameter> values) throws SQLException {
    StringJoiner alternatives = new StringJoiner(" OR ", " WHERE ", "");
    for (List<Criterion> key : keys) {
      alternatives.add(table.buildCondition(key, values));
    }
    return keys.get(0).size() > 1
        ? alternatives.toString()
        : " WHERE %s IN (%s)"
            .formatted(
                table.sql(table.column(keys.get(0).get(0).column())),
                StringUtils.repeat("?", ", ", keys.size()));
  }

  /** Returns null unless all criteria are equalities that Java can decide. */
  private static @Nullable List<Object> normalizeKey(Link link, Table table, List<Criterion> key)
      throws SQLException {
    List<Object> values = new ArrayList<>(key.size());
    for (Criterion criterion : key) {
      SqlColumn column = table.column(criterion.column());
      Object value =
          criterion.operator().isEquality()
              ? normalizeValue(
                  link, column, column.fit(criterion.values().get(0), link.database()).value())
              : null;
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  /** Returns null for a value that the column may round or convert, or compare by other rules. */
  private static @Nullable Object normalizeValue(
      Link link, SqlColumn column, @Nullable Object value) {
    if (value instanceof Number number && (column.type() == INTEGER || column.isDecimal())) {
      return value instanceof Long
          ? value
          : Longs.tryParse(number.toString().replaceFirst("\\.0*$", ""));
    }
    if (value instanceof String text && (column.isText() || column.sqlType() == Types.OTHER)) {
      return link.dialect().comparesTextByCodePoint() || CharMatcher.ascii().matchesAllOf(text)
          ? column.isPadded() ? StringUtils.stripEnd(text, " ") : text
          : null;
    }
    if (value instanceof Instant instant
        && column.type().isTemporal()
        && link.dialect() != Dialect.SQLITE) {
      LocalDateTime time =
          LocalDateTime.ofInstant(instant, link.database().conventions().zone().toZoneId());
      return (column.sqlType() == Types.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT))
              || (column.sqlType() == Types.TIMESTAMP && time.equals(time.withNano(0)))
          ? time
          : null;
    }
    return null;
  }
}
