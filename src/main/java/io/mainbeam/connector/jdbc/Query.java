package io.mainbeam.connector.jdbc;

import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query, and the columns of its result.
 *
 * @param limit the most rows to read; 0 for all
 */
record Query(String sql, List<SqlColumn> columns, int limit) implements Serializable {
  private static final Pattern PLANNED_ROWS = Pattern.compile(" rows=(\\d{1,15}) ");
  private static final long ROWS_IF_UNKNOWN = 10_000_000;
  private static final int MARGIN_FOR_ESTIMATES = 4;

  /**
   * Asks the database for the columns. It runs the query only where the driver cannot tell
   * otherwise.
   */
  static Query describe(Link link, String text, List<ValueType> parameters, int limit)
      throws SQLException {
    SqlStatements.requireNoCommit(text, link.dialect());
    List<String> statements = SqlText.statements(text, link.dialect());
    String sql = statements.size() == 1 ? statements.get(0) : text;
    PreparedStatement statement =
        link.prepare(sql, parameters.stream().map(type -> Parameter.of(type, null)).toList());
    ResultSetMetaData layout = link.layoutOf(statement);
    if (layout == null || layout.getColumnCount() == 0) {
      statement.setMaxRows(1);
      layout = statement.executeQuery().getMetaData();
    }
    return new Query(sql, SqlColumn.allOf(layout, link.dialect()), limit);
  }

  static @Nullable Object[] readRow(List<SqlColumn> columns, ResultSet rows, Link link)
      throws SQLException {
    @Nullable Object[] row = new Object[columns.size()];
    for (int place = 0; place < row.length; place++) {
      row[place] = columns.get(place).read(rows, place + 1, link);
    }
    return row;
  }

  /** About how many rows it gives, erring on the high side. */
  long estimateRows(Link link) throws SQLException {
    if (limit > 0) {
      return limit;
    }
    if (link.dialect() == Dialect.POSTGRESQL && sql.matches("(?is)(select|with|table)\\b[^;]*")) {
      try (ResultSet plan = link.prepare("EXPLAIN " + sql, List.of()).executeQuery()) {
        Matcher rows = PLANNED_ROWS.matcher(plan.next() ? plan.getString(1) : "");
        if (rows.find()) {
          return MARGIN_FOR_ESTIMATES * Long.parseLong(rows.group(1));
        }
      }
    }
    return ROWS_IF_UNKNOWN;
  }

  Query withSql(String other) {
    return new Query(other, columns, limit);
  }

  /** Starts to stream the result. A caller that stops early closes the link, and not the result. */
  ResultSet open(Link link, List<Parameter> values) throws SQLException {
    return prepareStatement(link, values).executeQuery();
  }

  /** Like {@link #open}, for a {@link BlockReader}, which sizes the fetches after the first. */
  ResultSet openForBlocks(Link link, List<Parameter> values) throws SQLException {
    PreparedStatement statement = prepareStatement(link, values);
    if (FetchSize.isAdjustable(link.dialect())) {
      statement.setFetchSize(FetchSize.INITIAL_ROWS);
    }
    return statement.executeQuery();
  }

  private PreparedStatement prepareStatement(Link link, List<Parameter> values)
      throws SQLException {
    if (!link.database().isLive()) {
      link.requireReadOnly(sql);
    }
    PreparedStatement statement = link.prepare(sql, values);
    statement.setMaxRows(limit);
    if (limit == 0 || limit > Dialect.ROWS_IN_A_FETCH) {
      statement.setFetchSize(link.getStreamingFetchSize());
    }
    return statement;
  }

  /** Moves to the next row, after {@code read} of them. Not every driver honours the limit. */
  boolean next(ResultSet rows, long read) throws SQLException {
    return (limit == 0 || read < limit) && rows.next();
  }

  /** New columns of the plan for the result, and their formats. */
  List<Field> newFields(BindContext context) {
    return columns.stream()
        .map(column ->
            new Field(
                column.name(),
                context.newColumn(column.name(), column.type()),
                column.format(context.conventions())))
        .toList();
  }
}
