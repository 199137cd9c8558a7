package io.mainbeam.connector.jdbc;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Range;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whose fault a database's error is, by its SQLSTATE or its vendor code. */
final class Faults {
  private static final Pattern OUTAGE = Pattern.compile("08(?!P01).*|57P0[123]|53300");
  private static final Pattern CONFLICT = Pattern.compile("40001|40P01");

  /** Syntax and rights, resources, operators, the system, read-only transactions and the like. */
  private static final Pattern NOT_THE_ROWS =
      Pattern.compile("(42|53|55|57|58|XX|25|28|3B|3D|3F|0A|HYT).*");

  /** Cardinality, data, integrity, check options, and the errors that triggers raise. */
  private static final Pattern THE_ROWS = Pattern.compile("(21|22|23|27|44|45|P0).*");

  /**
   * Errors in a value that MySQL gives another state: truncation, a missing default, a wrong value,
   * SIGNAL, a missing partition, a CHECK and invalid JSON.
   */
  private static final Set<Integer> THE_ROWS_IN_MYSQL =
      Set.of(1265, 1364, 1366, 1367, 1369, 1411, 1525, 1526, 1644, 1748, 3819, 3988);

  /** Oracle gives most errors the state 42000 or 72000, whatever their cause. */
  private static final Set<Integer> THE_ROWS_IN_ORACLE =
      Set.of(
          1, 1400, 1401, 1402, 1407, 1426, 1427, 1438, 1461, 1476, 1722, 2290, 2291, 2292, 6502,
          12899, 14400);

  private static final Range<Integer> ORACLE_DATE_ERRORS = Range.closed(1830, 1867);
  private static final Range<Integer> ORACLE_USER_ERRORS = Range.closed(20000, 20999);

  /** Microsoft's driver gives most errors a state such as S0001, whatever their cause. */
  private static final Set<Integer> THE_ROWS_IN_SQL_SERVER =
      Set.of(
          220, 232, 235, 241, 242, 244, 245, 248, 293, 295, 296, 512, 515, 547, 550, 2601, 2627,
          2628, 8114, 8115, 8134, 8152, 8169);

  private static final int FIRST_SQL_SERVER_USER_ERROR = 50000;

  /** SQLite has no states. These are its codes for a value's size, a constraint and a type. */
  private static final Set<Integer> THE_ROWS_IN_SQLITE = Set.of(18, 19, 20);

  private static final int SQLITE_BUSY = 5;

  /** A deadlock and a serialization failure. */
  private static final Set<Integer> CONFLICTS_IN_ORACLE = Set.of(60, 8177);

  /** A deadlock, a snapshot conflict, and Azure's failover and throttling. */
  private static final Set<Integer> CONFLICTS_IN_SQL_SERVER =
      Set.of(1205, 3960, 40197, 40501, 40613);

  private Faults() {}

  static boolean isOutage(SQLException error) {
    return OUTAGE.matcher(state(error)).matches()
        || error instanceof SQLRecoverableException
        || error instanceof SQLTransientConnectionException
        || (error instanceof SQLNonTransientConnectionException && state(error).isEmpty());
  }

  /** Whether the same transaction may succeed a little later. */
  static boolean isPassing(SQLException error, Dialect dialect) {
    int code = error.getErrorCode();
    return isOutage(error)
        || CONFLICT.matcher(state(error)).matches()
        || (dialect == Dialect.ORACLE && CONFLICTS_IN_ORACLE.contains(code))
        || (dialect.isSqlServer() && CONFLICTS_IN_SQL_SERVER.contains(code))
        || (dialect == Dialect.SQLITE && code == SQLITE_BUSY);
  }

  /** Whether other rows may succeed where this one failed. An unknown error is not the row's. */
  static boolean isTheRows(SQLException error, Dialect dialect) {
    int code = error.getErrorCode();
    return !isPassing(error, dialect)
        && switch (dialect) {
          case SQLITE -> THE_ROWS_IN_SQLITE.contains(code);
          case ORACLE ->
              THE_ROWS_IN_ORACLE.contains(code)
                  || ORACLE_DATE_ERRORS.contains(code)
                  || ORACLE_USER_ERRORS.contains(code);
          case SQLSERVER, JTDS ->
              THE_ROWS_IN_SQL_SERVER.contains(code) || code >= FIRST_SQL_SERVER_USER_ERROR;
          case MYSQL, MARIADB ->
              THE_ROWS.matcher(state(error)).matches() || THE_ROWS_IN_MYSQL.contains(code);
          case SNOWFLAKE, OTHER -> THE_ROWS.matcher(state(error)).matches();
          case POSTGRESQL, H2, DUCKDB -> !NOT_THE_ROWS.matcher(state(error)).matches();
        };
  }

  private static String state(SQLException error) {
    return requireNonNullElse(error.getSQLState(), "");
  }
}
