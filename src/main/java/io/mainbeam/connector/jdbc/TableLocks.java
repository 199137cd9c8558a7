package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.mainbeam.error.MainBeamException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Makes concurrent runs that write one table take turns. The locks end with the transaction or its
 * connection, and need no privilege beyond writing the table. They do not block readers.
 */
final class TableLocks {
  private TableLocks() {}

  /** It must be the first use of the transaction. Only locks of one namespace conflict. */
  static void acquire(Link link, String namespace, List<TableName> tables, Duration timeout)
      throws SQLException {
    if (link.dialect() == Dialect.POSTGRESQL) {
      // A snapshot from before the wait would hide the other run's rows.
      link.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
      link.execute("SET LOCAL lock_timeout = " + timeout.toMillis());
    }
    // One order in all runs prevents deadlocks.
    Map<String, TableName> byIdentity = new TreeMap<>();
    for (TableName table : tables) {
      byIdentity.put(table.resolveIdentity(link), table);
    }
    for (Map.Entry<String, TableName> entry : byIdentity.entrySet()) {
      long key = Hashing.sha256().hashString(namespace + "\n" + entry.getKey(), UTF_8).asLong();
      if (!tryLock(link, entry.getValue(), key, timeout)) {
        throw new MainBeamException(
                DATABASE,
                "another run has been writing the table %s on %s for more than %s seconds"
                    .formatted(entry.getValue(), link.database(), timeout.toSeconds()))
            .withFix("run the job again when that run has ended");
      }
    }
  }

  private static boolean tryLock(Link link, TableName table, long key, Duration timeout)
      throws SQLException {
    String query =
        switch (link.dialect()) {
          case POSTGRESQL -> "SELECT 1 FROM pg_advisory_xact_lock(%s)".formatted(key);
          case MYSQL, MARIADB ->
              "SELECT GET_LOCK('mainbeam_%s', %s)".formatted(key, timeout.toSeconds());
          case SQLSERVER, JTDS ->
              ("DECLARE @status INT; EXEC @status = sp_getapplock 'mainbeam_%s', 'Exclusive',"
                      + " 'Session', %s; SELECT CASE WHEN @status >= 0 THEN 1 ELSE 0 END")
                  .formatted(key, timeout.toMillis());
          case ORACLE -> {
            link.execute(
                "LOCK TABLE %s IN EXCLUSIVE MODE WAIT %s"
                    .formatted(table.toSql(link), timeout.toSeconds()));
            yield null;
          }
          // SQLite and DuckDB lock their whole file; the others have no such lock.
          case SQLITE, DUCKDB, H2, SNOWFLAKE, OTHER -> null;
        };
    return query == null || Objects.equals(link.number(query), 1L);
  }
}
