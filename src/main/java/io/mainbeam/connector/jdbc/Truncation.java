package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import io.mainbeam.error.MainBeamException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Set;

/** Empties a table in a way that a rollback undoes, and that changes no other table. */
final class Truncation {
  private static final Set<Integer> CASCADING_RULES =
      Set.of(
          DatabaseMetaData.importedKeyCascade,
          DatabaseMetaData.importedKeySetNull,
          DatabaseMetaData.importedKeySetDefault);

  private Truncation() {}

  static void truncate(Link link, TableName name) throws SQLException {
    Table table = link.table(name);
    if (link.getWrittenTables().contains(name.resolveIdentity(link))) {
      throw createConflict(name, "another transform");
    }
    boolean isReferenced = checkForeignKeys(link, name);
    table.requireTransactions();
    // MySQL hides the foreign keys of tables that the account cannot use, but still cascades to
    // them.
    boolean disablesCascade =
        link.dialect().isMySql()
            && !isReferenced
            && Objects.equals(link.number("SELECT @@foreign_key_checks"), 1L);
    if (disablesCascade) {
      link.execute("SET foreign_key_checks = 0");
    }
    link.execute((canTruncate(link, table) ? "TRUNCATE TABLE " : "DELETE FROM ") + table.sql());
    if (disablesCascade) {
      link.execute("SET foreign_key_checks = 1");
    }
  }

  /** Whether a load would delete existing rows. A table that cannot be queried may have some. */
  static boolean deletesRows(Database database, Destination destination, boolean hasNewRows) {
    if (!destination.truncates() || (destination.onlyWithRows() && !hasNewRows)) {
      return false;
    }
    try {
      return Connections.ask(
          database,
          "read the table " + destination.table(),
          link -> hasRows(link, destination.table()));
    } catch (MainBeamException e) {
      return true;
    }
  }

  private static boolean hasRows(Link link, TableName name) throws SQLException {
    try (Statement query = link.connection().createStatement()) {
      query.setMaxRows(1);
      try (ResultSet rows = query.executeQuery("SELECT 1 FROM " + link.table(name).sql())) {
        return rows.next();
      }
    }
  }

  static MainBeamException createConflict(TableName table, String otherWriter) {
    return new MainBeamException(
            BAD_SETTING, "it truncates %s, which %s also writes".formatted(table, otherWriter))
        .withFix(
            "send both hops to one Table output, or empty the table with an Execute SQL script"
                + " transform");
  }

  /**
   * Rejects a table whose rows cannot be deleted without a change to another table.
   *
   * @return whether another table refers to it
   */
  static boolean checkForeignKeys(Link link, TableName name) throws SQLException {
    Dialect dialect = link.dialect();
    // DuckDB has no cascading keys, and SQLite ignores foreign keys unless a setting enables them.
    if (dialect == Dialect.DUCKDB
        || (dialect == Dialect.SQLITE && !Objects.equals(link.number("PRAGMA foreign_keys"), 1L))) {
      return false;
    }
    boolean isReferenced = false;
    TableName stored = name.resolve(link);
    try (ResultSet keys =
        link.connection()
            .getMetaData()
            .getExportedKeys(
                dialect.isMySql() ? stored.schema() : null,
                dialect.isMySql() || stored.schema().isEmpty() ? null : stored.schema(),
                stored.table())) {
      while (keys.next()) {
        boolean isSelfReference =
            Objects.equals(keys.getString("FKTABLE_NAME"), keys.getString("PKTABLE_NAME"))
                && Objects.equals(keys.getString("FKTABLE_SCHEM"), keys.getString("PKTABLE_SCHEM"))
                && Objects.equals(keys.getString("FKTABLE_CAT"), keys.getString("PKTABLE_CAT"));
        isReferenced |= !isSelfReference;
        if (!isSelfReference && CASCADING_RULES.contains(keys.getInt("DELETE_RULE"))) {
          throw new MainBeamException(
                  BAD_SETTING,
                  "it cannot truncate %s: the ON DELETE action of a foreign key would change the rows of %s"
                      .formatted(name, MainBeamException.quote(keys.getString("FKTABLE_NAME"))))
              .withFix(
                  "use Insert / update, or delete the rows with an Execute SQL script transform");
        }
      }
    }
    return isReferenced;
  }

  /** Elsewhere TRUNCATE commits. */
  private static boolean canTruncate(Link link, Table table) throws SQLException {
    String query =
        link.dialect() == Dialect.POSTGRESQL
            ? "SELECT has_table_privilege(?, 'TRUNCATE')::int"
            : link.dialect().isSqlServer()
                ? "SELECT HAS_PERMS_BY_NAME(?, 'OBJECT', 'ALTER')"
                : null;
    return query != null && "1".equals(link.queryText(query, table.sql()));
  }
}
