package io.mainbeam.connector.jdbc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.List;

/**
 * Stages Table output's rows in parallel, and inserts them in the run's transaction. Each attempt
 * fills work tables or files of its own, and only those of the attempts that succeeded are read.
 *
 * @param types those of a row's values, laid out as the destination says
 */
record StagedTable(
    Database database, FileStore files, Destination destination, List<ValueType> types)
    implements DatabaseSink {
  /** Some rows for a table, waiting in another. */
  record Part(TableName table, String staged, String columns, long rows) {
    static String encode(List<Part> parts) {
      return new ObjectMapper().valueToTree(parts).toString();
    }

    static List<Part> decode(String text) {
      try {
        return List.of(new ObjectMapper().readValue(text, Part[].class));
      } catch (JsonProcessingException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Override
  public Effect begin(Context context) {
    Database live = database.begin(context);
    if (!requireNonNull(live.run()).mayChangeSchema()) {
      Connections.tell(database, "use the table " + table(), destination::verify);
    }
    return new StagedTable(live, files, destination, types);
  }

  /** Only the commit task could read back a file on a worker's own disk. */
  @Override
  public boolean needsCommitTask() {
    DatabaseRun run = database.run();
    return run != null && !canUseWorkTables(run) && !run.files().isRemote();
  }

  @Override
  public TableName table() {
    return destination.table();
  }

  @Override
  public String describe() {
    return "%s on %s%s"
        .formatted(
            destination.varies() ? "tables" : "table " + destination.table(),
            database,
            destination.truncates() ? ", truncated" : "");
  }

  // Several transforms may add to one table.
  @Override
  public String target() {
    return describe() + " for " + database.user();
  }

  @Override
  public boolean replacesRows(boolean hasNewRows) {
    return Truncation.deletesRows(database, destination, hasNewRows);
  }

  @Override
  public Sink.Writer open(String runId) {
    DatabaseRun run = requireNonNull(database.run());
    // A second connection would wait for the locks of an open transaction.
    return canUseWorkTables(run) && Transaction.findShared(database).isEmpty()
        ? new StagingWriter(database, destination, types, requireNonNull(run.work()))
        : new FileStagingWriter(run.files());
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    Transaction.prepareSink(this, context, link -> insertParts(link, parts));
  }

  private static boolean canUseWorkTables(DatabaseRun run) {
    return run.work() != null && !run.mayChangeSchema();
  }

  private void insertParts(Link link, List<String> parts) throws SQLException {
    if (destination.truncates() && !(destination.onlyWithRows() && parts.isEmpty())) {
      Truncation.truncate(link, table());
    }
    for (String part : parts) {
      if (part.startsWith(FileStagingWriter.PART_PREFIX)) {
        FileStagingWriter.load(
            part,
            requireNonNull(database.run()).files(),
            new DirectInsert(link, destination, types));
      } else {
        for (Part staged : Part.decode(part)) {
          copy(link, staged);
        }
      }
    }
  }

  private static void copy(Link link, Part part) throws SQLException {
    Table table = link.table(part.table());
    table.beginWrite();
    long copied =
        link.execute(
            "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s"
                .formatted(table.sql(), part.columns(), part.staged()));
    // A trigger may change the number that is reported.
    if (copied != part.rows() && StagingWriter.count(link, part.staged()) != part.rows()) {
      throw StagingWriter.lost(link.database());
    }
  }
}
