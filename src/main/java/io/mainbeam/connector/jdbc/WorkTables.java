package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import java.io.Serializable;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one run makes in a database. The ledger is written in the same transaction as the
 * work that it records, so a retry knows what has been done.
 */
record WorkTables(Database database, TableName schema, String prefix) implements Serializable {
  private static final int RANDOM_DIGITS = 10;
  static final String PREFIX = "mainbeam_[0-9a-f]{" + RANDOM_DIGITS + "}_";
  private static final String LEDGER = "ledger";

  /** Makes the ledger, or returns null if the account may not make tables. */
  static @Nullable WorkTables tryCreate(Database database, TableName beside) {
    String schema = database.limits().workSchema();
    WorkTables tables =
        new WorkTables(
            database,
            schema.isEmpty() ? beside : new TableName(schema, ""),
            "mainbeam_" + random() + "_");
    WorkClaims.dropAbandonedBeside(tables);
    try {
      Connections.tell(
          database,
          "make a work table",
          link ->
              link.execute(
                  "CREATE TABLE %s (id VARCHAR(40) NOT NULL PRIMARY KEY, outcome %s)%s"
                      .formatted(
                          tables.sql(link, LEDGER),
                          link.dialect().bytesType,
                          link.dialect().tableOptions())));
    } catch (MainBeamException e) {
      if (e.code() != DATABASE) {
        throw e;
      }
      if (schema.isEmpty()) {
        return null;
      }
      throw e.withFix(
          "let the account create tables there, or unset " + Database.Limits.WORK_SCHEMA);
    }
    return tables;
  }

  /** The name, ready for SQL, of a table that does not exist yet. */
  String newTable(Link link) throws SQLException {
    return sql(link, random());
  }

  /** What was recorded of some work, or null if it has not been done. */
  byte @Nullable [] outcomeOf(Link link, String work) throws SQLException {
    try (ResultSet rows =
        link.prepare(
                "SELECT outcome FROM " + sql(link, LEDGER) + " WHERE id = ?",
                List.of(Parameter.of(STRING, work)))
            .executeQuery()) {
      return rows.next() ? rows.getBytes(1) : null;
    }
  }

  /** Of two attempts at the same work, the key lets only one commit. The outcome is not empty. */
  void note(Link link, String work, byte[] outcome) throws SQLException {
    link.update(
        "INSERT INTO " + sql(link, LEDGER) + " (id, outcome) VALUES (?, ?)",
        List.of(Parameter.of(STRING, work), Parameter.of(BINARY, outcome)));
  }

  /** Once the job is over. */
  void end() {
    WorkClaims.release(this, drop(true));
  }

  /**
   * Drops them, with those of the attempts that died, and says whether that worked. A task that may
   * be retried needs the ledger.
   */
  boolean drop(boolean withLedger) {
    try (Connections connections = new Connections(database)) {
      connections.perform(
          "drop the tables " + prefix + "*",
          link -> {
            DatabaseMetaData metadata = link.connection().getMetaData();
            for (String table :
                TableName.matching(database.naming().stored(prefix, metadata) + "%", metadata)) {
              if (withLedger || !table.equalsIgnoreCase(prefix + LEDGER)) {
                link.execute("DROP TABLE " + schema.with(table).toSql(link));
                link.commit();
              }
            }
          });
      return true;
    } catch (MainBeamException e) {
      System.err.println("The work tables %s* are left behind: %s".formatted(prefix, e.problem()));
      return false;
    }
  }

  private String sql(Link link, String suffix) throws SQLException {
    return schema
        .with(database.naming().stored(prefix + suffix, link.connection().getMetaData()))
        .toSql(link);
  }

  // With the rest, this fills the 30 characters that every database allows.
  private static String random() {
    return StringUtils.right(java.util.UUID.randomUUID().toString(), RANDOM_DIGITS);
  }
}
