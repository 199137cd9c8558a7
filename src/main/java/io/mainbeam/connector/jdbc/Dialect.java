package io.mainbeam.connector.jdbc;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Where the databases differ, beyond what their drivers tell. */
enum Dialect {
  POSTGRESQL("org.postgresql.Driver", "BYTEA"),
  MYSQL("com.mysql.cj.jdbc.Driver", "LONGBLOB"),
  MARIADB("org.mariadb.jdbc.Driver", "LONGBLOB"),
  SQLSERVER("com.microsoft.sqlserver.jdbc.SQLServerDriver", "VARBINARY(MAX)"),
  JTDS("net.sourceforge.jtds.jdbc.Driver", "VARBINARY(MAX)"),
  ORACLE("oracle.jdbc.OracleDriver", "BLOB"),
  H2("org.h2.Driver", "BLOB"),
  SQLITE("org.sqlite.JDBC", "BLOB"),
  DUCKDB("org.duckdb.DuckDBDriver", "BLOB"),
  SNOWFLAKE("", "BINARY"),
  OTHER("", "BLOB");

  static final int ROWS_IN_A_FETCH = 4096;

  /** MySQL's sql_require_primary_key applies to work tables too. */
  private static final String SURROGATE_KEY = " (mainbeam_row BIGINT AUTO_INCREMENT PRIMARY KEY)";

  final String driver;
  final String bytesType;

  Dialect(String driver, String bytesType) {
    this.driver = driver;
    this.bytesType = bytesType;
  }

  static Dialect of(String url) {
    return Stream.of(values())
        .filter(dialect -> url.toUpperCase(Locale.ROOT).startsWith("JDBC:" + dialect + ":"))
        .findFirst()
        .orElse(OTHER);
  }

  boolean isMySql() {
    return this == MYSQL || this == MARIADB;
  }

  boolean isSqlServer() {
    return this == SQLSERVER || this == JTDS;
  }

  /** Whether one connection that writes shuts out the others. */
  boolean hasOneWriter() {
    return this == SQLITE || this == DUCKDB;
  }

  /** Whether the driver returns the value of a column that the database numbers. */
  boolean takesGeneratedKeys() {
    return this == POSTGRESQL || this == H2 || this == SQLITE || isMySql();
  }

  boolean hasTransactionalDdl() {
    return this == POSTGRESQL || hasOneWriter() || isSqlServer();
  }

  /** Whether BEGIN starts a block of code, and not a transaction. */
  boolean hasAnonymousBlocks() {
    return this == ORACLE || isSqlServer();
  }

  boolean hasAdvisoryLocks() {
    return this == POSTGRESQL || isMySql() || isSqlServer();
  }

  boolean hasSavepoints() {
    return this != DUCKDB && this != SNOWFLAKE;
  }

  boolean defersConstraints() {
    return this == POSTGRESQL || this == ORACLE;
  }

  /** Whether the default collation equates only identical text. */
  boolean comparesTextByCodePoint() {
    return this == POSTGRESQL || this == ORACLE || this == H2 || hasOneWriter();
  }

  boolean nestsComments() {
    return this == POSTGRESQL || this == H2 || this == DUCKDB || isSqlServer();
  }

  boolean sortsNullLast() {
    return this == POSTGRESQL || this == ORACLE || this == DUCKDB;
  }

  /** Makes a table with some columns of another, but with no rows, keys or constraints. */
  String createLike(String table, List<String> columns, String model) {
    // On the far side of an outer join, a column loses NOT NULL and its numbering.
    String select =
        columns.stream().map(column -> "b." + column).collect(joining(", ", "SELECT ", ""));
    String from = " FROM %1$s a LEFT JOIN %1$s b ON 1 = 0 WHERE 1 = 0".formatted(model);
    return isSqlServer()
        ? select + " INTO " + table + from
        : "CREATE %sTABLE %s%s AS %s%s"
            .formatted(
                this == POSTGRESQL ? "UNLOGGED " : "",
                table,
                isMySql() ? SURROGATE_KEY + tableOptions() : "",
                select,
                from);
  }

  String tableOptions() {
    return isMySql() ? " ENGINE=InnoDB" : "";
  }

  String nextValue(String sequence) {
    return switch (this) {
      case POSTGRESQL, DUCKDB -> "SELECT nextval('%s')".formatted(sequence.replace("'", "''"));
      case ORACLE, SNOWFLAKE -> "SELECT %s.nextval FROM dual".formatted(sequence);
      case MYSQL, MARIADB, SQLSERVER, JTDS, H2, SQLITE, OTHER ->
          "SELECT NEXT VALUE FOR " + sequence;
    };
  }
}
