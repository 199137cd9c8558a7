package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Fills one attempt's work tables. It holds a connection only while it sends a batch. */
final class StagingWriter implements Sink.Writer {
  private static final int BATCH_BYTES = 4 << 20;

  private final Destination destination;
  private final List<ValueType> types;
  private final WorkTables work;
  private final Connections connections;
  private final Map<TableName, Staged> staged = new LinkedHashMap<>();

  /** One table's rows: those in its work table, and those that are yet to go there. */
  private final class Staged {
    private final TableName target;
    private final String sql;
    private final String columnList;
    private final Batch batch;
    private long sent;
    private long waiting;
    private boolean mayBeSent;

    Staged(Link link, TableName name) throws SQLException {
      Table table = link.table(name);
      table.requireTransactions();
      List<SqlColumn> columns = table.columns(destination.columns());
      target = name;
      sql = work.newTable(link);
      columnList = table.sql(columns);
      batch =
          table.createBatch(
              sql, columns, types.subList(0, columns.size()), link.dialect() == Dialect.POSTGRESQL);
      link.execute(
          link.dialect().createLike(sql, columns.stream().map(table::sql).toList(), table.sql()));
    }

    void send() {
      mayBeSent = false;
      connections.perform(
          "load rows for " + target,
          link -> {
            // After an outage, the count tells whether the commit happened and whether the table
            // survived.
            long present = mayBeSent ? count(link, sql) : sent;
            mayBeSent = true;
            if (present == sent) {
              batch.send(link);
            } else if (present != sent + waiting) {
              throw lost(link.database());
            }
          });
      batch.clear();
      sent += waiting;
      waiting = 0;
    }
  }

  StagingWriter(
      Database database, Destination destination, List<ValueType> types, WorkTables work) {
    this.destination = destination;
    this.types = types;
    this.work = work;
    connections = new Connections(database);
  }

  static long count(Link link, String table) throws SQLException {
    return requireNonNullElse(link.number("SELECT COUNT(*) FROM " + table), 0L);
  }

  static MainBeamException lost(Database database) {
    return new MainBeamException(
            DATABASE,
            "%s lost rows that were waiting to be published, as it may in a crash"
                .formatted(database))
        .withFix("run the job again; the table is as it was");
  }

  @Override
  public void write(Block block) {
    destination.splitByTable(block).forEach(this::add);
    if (staged.values().stream().mapToLong(table -> table.batch.sizeInBytes()).sum()
        > BATCH_BYTES) {
      sendAll();
    }
  }

  @Override
  public String finish() {
    sendAll();
    connections.close();
    return StagedTable.Part.encode(
        staged.values().stream()
            .map(table ->
                new StagedTable.Part(table.target, table.sql, table.columnList, table.sent))
            .toList());
  }

  @Override
  public void abort() {
    connections.close();
  }

  private void add(TableName name, Block rows) {
    Staged table =
        staged.computeIfAbsent(
            name,
            key ->
                connections.transact(
                    "make a work table for " + name, link -> new Staged(link, name)));
    table.batch.add(rows.project(IntStream.range(0, destination.columns().size()).toArray()));
    table.waiting += rows.size();
  }

  private void sendAll() {
    staged.values().stream().filter(table -> table.waiting > 0).forEach(Staged::send);
  }
}
