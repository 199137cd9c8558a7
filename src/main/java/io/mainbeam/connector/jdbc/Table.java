package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A table as one connection sees it, and the statements on its rows. */
final class Table implements RowStore {
  private final Link link;
  private final TableName name;
  private final String sql;
  private final List<SqlColumn> columns;
  private final Set<SqlColumn> numbered = new HashSet<>();
  private final Map<SqlColumn, String> quoted = new HashMap<>();
  private final Map<String, SqlColumn> found = new HashMap<>();
  private boolean hasTransactions;
  private boolean isWritten;
  private @Nullable Boolean acceptsCopy;

  private Table(Link link, TableName name, String sql, ResultSetMetaData layout)
      throws SQLException {
    this.link = link;
    this.name = name;
    this.sql = sql;
    columns = SqlColumn.allOf(layout, link.dialect());
    for (int place = 0; place < columns.size(); place++) {
      quoted.put(columns.get(place), link.quote(columns.get(place).name()));
      if (layout.isAutoIncrement(place + 1)) {
        numbered.add(columns.get(place));
      }
    }
  }

  static Table describe(Link link, TableName name) throws SQLException {
    String sql = name.toSql(link);
    try (Statement statement = link.connection().createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + sql + " WHERE 1 = 0")) {
      return new Table(link, name, sql, none.getMetaData());
    }
  }

  String sql() {
    return sql;
  }

  String sql(SqlColumn column) {
    return requireNonNull(quoted.get(column));
  }

  String sql(List<SqlColumn> some) {
    return some.stream().map(this::sql).collect(joining(", "));
  }

  SqlColumn column(String wanted) throws SQLException {
    SqlColumn column = found.get(wanted);
    if (column == null) {
      Naming naming = link.database().naming();
      String stored = naming.stored(wanted, link.connection().getMetaData());
      String typed = naming.asTyped(wanted);
      column =
          Stream.<Predicate<String>>of(stored::equals, typed::equals, typed::equalsIgnoreCase)
              .flatMap(
                  matches -> columns.stream().filter(candidate -> matches.test(candidate.name())))
              .findFirst()
              .orElseThrow(() ->
                  new MainBeamException(
                          FIELD_NOT_FOUND,
                          "the table %s has no column called %s"
                              .formatted(name, MainBeamException.quote(wanted)))
                      .withFix(
                          "use one of "
                              + MainBeamException.quoteAll(
                                  columns.stream().map(SqlColumn::name).toList())));
      found.put(wanted, column);
    }
    return column;
  }

  List<SqlColumn> columns(Collection<String> names) throws SQLException {
    List<SqlColumn> some = new ArrayList<>();
    for (String wanted : names) {
      some.add(column(wanted));
    }
    return some;
  }

  /** The column that the database numbers, if a row with the given columns leaves it to do so. */
  Optional<SqlColumn> generated(Collection<String> filled) throws SQLException {
    List<SqlColumn> given = columns(filled);
    return columns.stream()
        .filter(column -> numbered.contains(column) && !given.contains(column))
        .findFirst();
  }

  @Override
  public @Nullable Object @Nullable [] first(Collection<String> names, List<Criterion> tests)
      throws SQLException {
    List<SqlColumn> wanted = columns(names);
    List<Parameter> values = new ArrayList<>();
    PreparedStatement select =
        link.prepare(
            "SELECT "
                + (wanted.isEmpty() ? "1" : sql(wanted))
                + " FROM "
                + sql
                + where(tests, values),
            values);
    select.setMaxRows(1);
    try (ResultSet rows = select.executeQuery()) {
      return rows.next() ? Query.readRow(wanted, rows, link) : null;
    }
  }

  boolean holds(String column, @Nullable Object stored, Parameter given) throws SQLException {
    return column(column).holds(stored, given, link.database());
  }

  @Override
  public void insert(Map<String, Parameter> row) throws SQLException {
    insert(row, null);
  }

  /** Returns the number that the database gave the row in {@code generated}, if that is given. */
  @Nullable Long insert(Map<String, Parameter> row, @Nullable SqlColumn generated)
      throws SQLException {
    beginWrite();
    String insert = insertInto(sql, columns(row.keySet()));
    if (generated == null || !link.database().isLive()) {
      link.update(insert, fit(row));
      return null;
    }
    PreparedStatement statement = link.prepare(insert, fit(row), generated.name());
    statement.executeUpdate();
    try (ResultSet keys = statement.getGeneratedKeys()) {
      return keys.next() ? keys.getLong(1) : null;
    }
  }

  /** The statement that adds a row to this table, or to one with the same columns. */
  String insertInto(String table, List<SqlColumn> filled) {
    return "INSERT INTO "
        + table
        + " ("
        + sql(filled)
        + ") VALUES ("
        + StringUtils.repeat("?", ", ", filled.size())
        + ")";
  }

  /** A batch for this table, or for a work table with the same columns. */
  Batch createBatch(
      String target, List<SqlColumn> filled, List<ValueType> types, boolean usesCopy) {
    return usesCopy
        ? new CopyBatch(
            "COPY %s (%s) FROM STDIN".formatted(target, sql(filled)),
            filled,
            types,
            link.database())
        : new InsertBatch(insertInto(target, filled), filled, types);
  }

  /** Whether PostgreSQL's COPY does what INSERT does, which views, rules and policies prevent. */
  boolean acceptsCopy() throws SQLException {
    if (acceptsCopy == null) {
      acceptsCopy =
          link.dialect() == Dialect.POSTGRESQL
              && link.queryText(
                      "SELECT 1 FROM pg_class WHERE oid = to_regclass(?) AND relkind IN ('r', 'p')"
                          + " AND NOT relhasrules AND NOT relrowsecurity",
                      sql)
                  != null;
    }
    return acceptsCopy;
  }

  /** Comes before each write, so that a later truncation cannot remove its rows unnoticed. */
  void beginWrite() throws SQLException {
    if (!isWritten) {
      requireTransactions();
      link.getWrittenTables().add(name.resolveIdentity(link));
      isWritten = true;
    }
  }

  @Override
  public void update(Map<String, Parameter> row, List<Criterion> tests) throws SQLException {
    beginWrite();
    List<Parameter> values = new ArrayList<>();
    link.update(buildUpdate(row, tests, values), values);
  }

  /** Adds the statement's parameters to {@code values}. */
  String buildUpdate(Map<String, Parameter> row, List<Criterion> tests, List<Parameter> values)
      throws SQLException {
    values.addAll(fit(row));
    String changes =
        columns(row.keySet()).stream().map(column -> sql(column) + " = ?").collect(joining(", "));
    return "UPDATE " + sql + " SET " + changes + where(tests, values);
  }

  @Override
  public void delete(List<Criterion> tests) throws SQLException {
    beginWrite();
    List<Parameter> values = new ArrayList<>();
    link.update("DELETE FROM " + sql + where(tests, values), values);
  }

  /** Refuses a table whose changes a rollback would leave in place. */
  void requireTransactions() throws SQLException {
    if (link.dialect().isMySql() && !hasTransactions) {
      try (Statement statement = link.connection().createStatement();
          ResultSet definition = statement.executeQuery("SHOW CREATE TABLE " + sql)) {
        Matcher engine =
            Pattern.compile("\\n\\) ENGINE=(MyISAM|MRG_MyISAM|Aria|MEMORY|CSV|ARCHIVE)\\b")
                .matcher(definition.next() ? definition.getString(2) : "");
        if (engine.find()) {
          throw new MainBeamException(
                  NOT_SUPPORTED,
                  "the table %s uses the engine %s, which cannot undo a failed write"
                      .formatted(name, engine.group(1)))
              .withFix("ALTER TABLE %s ENGINE=InnoDB".formatted(sql));
        }
      }
    }
    hasTransactions = true;
  }

  List<Parameter> fit(Map<String, Parameter> row) throws SQLException {
    List<Parameter> values = new ArrayList<>();
    for (Map.Entry<String, Parameter> cell : row.entrySet()) {
      values.add(column(cell.getKey()).fit(cell.getValue(), link.database()));
    }
    return values;
  }

  private String where(List<Criterion> tests, List<Parameter> values) throws SQLException {
    return " WHERE " + buildCondition(tests, values);
  }

  /** Adds the condition's parameters to {@code values}. */
  String buildCondition(List<Criterion> tests, List<Parameter> values) throws SQLException {
    StringJoiner clause = new StringJoiner(" AND ");
    for (Criterion test : tests) {
      SqlColumn column = column(test.column());
      if (test.operator() == Operator.EQUAL_OR_BOTH_NULL && test.values().get(0).value() == null) {
        clause.add(Operator.IS_NULL.toSql(sql(column)));
      } else {
        clause.add(test.operator().toSql(sql(column)));
        test.values().forEach(value -> values.add(column.fit(value, link.database())));
      }
    }
    return clause.toString();
  }
}
