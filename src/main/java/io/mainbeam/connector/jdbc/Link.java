package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.STRING;

import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An open connection, in a transaction. Outside a real run it is read-only, and skips all writes.
 */
final class Link implements AutoCloseable {
  private static final int MOST_STATEMENTS = 200;
  private static final int SECONDS_TO_ANSWER = 10;
  private static final String READ_ONLY = "SET SESSION TRANSACTION READ ONLY";

  private final Database database;
  private final Dialect dialect;
  private final Connection connection;
  private final Times times;
  private final Map<List<String>, PreparedStatement> statements = new HashMap<>();
  private final Map<TableName, Table> tables = new HashMap<>();

  private final Map<String, Link> viewsByTransform = new HashMap<>();
  private final Set<String> readOnlyQueries = new HashSet<>();
  private final Set<String> writtenTables;

  /** Whether other transforms use the connection too. */
  private final boolean isView;

  private Link(
      Database database, Connection connection, Set<String> writtenTables, boolean isView) {
    this.isView = isView;
    this.writtenTables = writtenTables;
    this.database = database;
    this.connection = connection;
    dialect = database.dialect();
    times = new Times(dialect, database.conventions().zone());
  }

  static Link open(Database database) throws SQLException {
    // SQLite would create a missing file, and would give up on a lock after three seconds.
    Map<String, String> further =
        database.dialect() != Dialect.SQLITE
            ? Map.of()
            : database.isLive()
                ? Map.of("busy_timeout", String.valueOf(database.limits().patience().toMillis()))
                : Map.of("open_mode", "1");
    Link link = new Link(database, database.login().open(further), new HashSet<>(), false);
    try {
      link.setUp();
      return link;
    } catch (SQLException e) {
      link.close();
      throw e;
    }
  }

  /** The same connection and transaction, with the settings and statements of another transform. */
  Link forDatabase(Database other) {
    return viewsByTransform.computeIfAbsent(
        other.name() + "\n" + other.user(),
        key -> new Link(other, connection, writtenTables, true));
  }

  /** The identities of the tables that this connection has written. */
  Set<String> getWrittenTables() {
    return writtenTables;
  }

  Database database() {
    return database;
  }

  Dialect dialect() {
    return dialect;
  }

  Connection connection() {
    return connection;
  }

  Times times() {
    return times;
  }

  Table table(TableName name) throws SQLException {
    Table table = tables.get(name);
    if (table == null) {
      table = Table.describe(this, name);
      tables.put(name, table);
    }
    return table;
  }

  /** Quotes a name that is as the database holds it. */
  String quote(String name) throws SQLException {
    String mark = connection.getMetaData().getIdentifierQuoteString().strip();
    if (mark.isEmpty() && !name.matches("\\w+")) {
      throw new SQLException("its driver cannot quote the name " + MainBeamException.quote(name));
    }
    return mark.isEmpty() ? name : mark + name.replace(mark, mark + mark) + mark;
  }

  /** A statement that stays open with the connection, with its values bound. */
  PreparedStatement prepare(String sql, List<Parameter> values, String... generated)
      throws SQLException {
    List<String> key = Lists.asList(sql, generated);
    PreparedStatement statement = statements.get(key);
    if (statement == null) {
      if (statements.size() >= MOST_STATEMENTS) {
        for (PreparedStatement old : statements.values()) {
          old.close();
        }
        statements.clear();
      }
      statement =
          generated.length == 0
              ? connection.prepareStatement(sql)
              : connection.prepareStatement(sql, generated);
      statements.put(key, statement);
    }
    bind(statement, values);
    return statement;
  }

  void bind(PreparedStatement statement, List<Parameter> values) throws SQLException {
    for (int place = 0; place < values.size(); place++) {
      values.get(place).bind(statement, place + 1, this);
    }
  }

  /** The fetch size with which the driver streams a result. */
  int getStreamingFetchSize() {
    return dialect == Dialect.MYSQL && !isView ? Integer.MIN_VALUE : Dialect.ROWS_IN_A_FETCH;
  }

  void requireReadOnly(String sql) {
    if (!readOnlyQueries.contains(sql)) {
      SqlStatements.requireReadOnly(sql, dialect);
      readOnlyQueries.add(sql);
    }
  }

  /** The columns of a query, if the driver can tell them without running it. */
  @Nullable ResultSetMetaData layoutOf(PreparedStatement query) throws SQLException {
    if (dialect != Dialect.MARIADB || database.isLive()) {
      return dialect == Dialect.SQLITE ? null : query.getMetaData();
    }
    // While it is read-only, MariaDB will not even prepare a query that takes from a sequence.
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET SESSION TRANSACTION READ WRITE");
      ResultSetMetaData layout = query.getMetaData();
      connection.rollback();
      statement.execute(READ_ONLY);
      return layout;
    }
  }

  /** The one whole number that a query gives, or null. */
  @Nullable Long number(String sql) throws SQLException {
    // Prepared, DuckDB would keep giving the maximum that it found first.
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      if (!rows.next()) {
        return null;
      }
      long value = rows.getLong(1);
      return rows.wasNull() ? null : value;
    }
  }

  /** The first value of a query that takes text parameters, or null. */
  @Nullable String queryText(String sql, String... values) throws SQLException {
    try (ResultSet rows =
        prepare(sql, Stream.of(values).map(value -> Parameter.of(STRING, value)).toList())
            .executeQuery()) {
      return rows.next() ? rows.getString(1) : null;
    }
  }

  /** Runs a statement for each row of values, in one batch. */
  void updateAll(String sql, List<List<Parameter>> rows) throws SQLException {
    PreparedStatement statement = prepare(sql, List.of());
    statement.clearBatch();
    for (List<Parameter> row : rows) {
      bind(statement, row);
      statement.addBatch();
    }
    statement.executeBatch();
  }

  /** If the work fails, only its own changes are rolled back, and the transaction goes on. */
  <T> T runAtomically(Connections.Work<T> work) throws SQLException {
    Savepoint savepoint = connection.setSavepoint("mainbeam");
    T result;
    try {
      result = work.run(this);
    } catch (SQLException e) {
      try {
        connection.rollback(savepoint);
        releaseSavepoint(savepoint);
      } catch (SQLException rollbackError) {
        // The whole transaction has ended, so no caller may treat this as one row's error.
        throw Faults.isTheRows(e, dialect) ? new SQLException(e.getMessage(), "25000", e) : e;
      }
      throw e;
    }
    releaseSavepoint(savepoint);
    return result;
  }

  /** Returns how many rows it changed. */
  long update(String sql, List<Parameter> values) throws SQLException {
    return database.isLive() ? prepare(sql, values).executeUpdate() : 0;
  }

  /** Like {@link #update}, for a statement that has no values and runs once. */
  long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return database.isLive() ? statement.executeUpdate(sql) : 0;
    }
  }

  void commit() throws SQLException {
    if (database.isLive()) {
      connection.commit();
    } else {
      rollBack();
    }
  }

  void rollBack() throws SQLException {
    connection.rollback();
    // DuckDB's driver closes a statement that has failed.
    if (dialect == Dialect.DUCKDB) {
      statements.clear();
    }
  }

  boolean isLost() {
    try {
      // jTDS predates isValid.
      if (dialect == Dialect.JTDS) {
        return number("SELECT 1") == null;
      }
      return dialect != Dialect.DUCKDB && !connection.isValid(SECONDS_TO_ANSWER);
    } catch (SQLException e) {
      return true;
    }
  }

  /** Drops what was not committed. */
  @Override
  public void close() {
    try (connection) {
      // MySQL's drivers would first fetch the rest of a result, and Oracle's would commit.
      if (dialect.isMySql()) {
        connection.abort(Runnable::run);
      } else {
        connection.rollback();
      }
    } catch (SQLException e) {
      // A server rolls back the work of a connection that is gone.
    }
  }

  // Elsewhere a savepoint replaces the last of its name.
  private void releaseSavepoint(Savepoint savepoint) throws SQLException {
    if (dialect == Dialect.POSTGRESQL || dialect == Dialect.SQLITE) {
      connection.releaseSavepoint(savepoint);
    }
  }

  private void setUp() throws SQLException {
    List<String> opening = new ArrayList<>();
    if (dialect.isMySql()) {
      // At MySQL's own level, writers of different keys lock the gaps between them, and deadlock.
      // A statement-based binary log allows no write at the lower level.
      if (database.isLive()
          && !Objects.equals(number("SELECT @@log_bin AND @@binlog_format = 'STATEMENT'"), 1L)) {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      }
      if (!database.isLive()) {
        opening.add(READ_ONLY);
      }
    } else if (dialect != Dialect.SQLITE && dialect != Dialect.DUCKDB) {
      connection.setReadOnly(!database.isLive());
    }
    ZoneId zone = database.conventions().zone().toZoneId();
    if (dialect == Dialect.POSTGRESQL && !zone.equals(ZoneId.systemDefault())) {
      opening.add(
          zone.normalized() instanceof ZoneOffset offset
              ? "SET TIME ZONE " + offset.getTotalSeconds() / 3600.0
              : "SET TIME ZONE '" + zone + "'");
    }
    database.opening().stream()
        .filter(sql -> database.isLive() || !SqlStatements.changesOnlyRows(sql, dialect))
        .forEach(opening::add);
    // Last, so that the connection's own SQL cannot undo it.
    if (dialect.isMySql() && !database.isLive()) {
      opening.add(READ_ONLY);
    }
    // PostgreSQL is read-only just within a transaction, and SQLite ignores some settings in one.
    connection.setAutoCommit(dialect != Dialect.POSTGRESQL);
    try (Statement statement = connection.createStatement()) {
      for (String sql : opening) {
        statement.execute(sql);
      }
    }
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
    connection.setAutoCommit(false);
  }
}
