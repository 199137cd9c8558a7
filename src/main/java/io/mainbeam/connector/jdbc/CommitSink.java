package io.mainbeam.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.mainbeam.files.FileStore;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Block;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Commits the transaction in which a transform has made its changes. It stores no rows.
 *
 * @param change null for a script or a query
 */
record CommitSink(Database database, FileStore files, Label label, @Nullable Change change)
    implements DatabaseSink, Sink.Writer {
  /** Passes the rows on, and commits what the transform did to get them. */
  static Outputs attach(BindContext context, Database database, Rows rows) {
    return new CommitSink(database, context.files(), context.newLabel(), null).attachTo(rows, rows);
  }

  /** Like {@link #attach}, if a query does more than read. */
  static Outputs attachIfWriting(BindContext context, Database database, String sql, Rows rows) {
    return SqlStatements.isQuery(sql, database.dialect()) || rows.node().isUnbounded()
        ? rows
        : attach(context, database, rows);
  }

  Outputs attachTo(Rows changed, Rows output) {
    return new Outputs.Written(
        new PlanNode.Write(label, changed.node(), List.of(), this, false), output);
  }

  @Override
  public TableName table() {
    return change == null ? new TableName(database.naming().preferredSchema(), "") : change.table();
  }

  @Override
  public Effect begin(Context context) {
    Database live = database.begin(context);
    return requireNonNull(live.run()).isShared()
        ? new CommitSink(live, files, label, change)
        : NO_SINK;
  }

  @Override
  public String describe() {
    return "commit%s on %s%s"
        .formatted(
            table().isNamed() ? " of " + table() : "", database, truncates() ? ", truncated" : "");
  }

  private boolean truncates() {
    return change instanceof RowInsert insert && insert.destination().truncates();
  }

  @Override
  public String target() {
    return describe() + " for node " + label.id();
  }

  @Override
  public boolean replacesRows(boolean hasNewRows) {
    return change instanceof RowInsert insert
        && Truncation.deletesRows(database, insert.destination(), hasNewRows);
  }

  @Override
  public Sink.Writer open(String runId) {
    return this;
  }

  @Override
  public void write(Block block) {}

  @Override
  public String finish() {
    return "";
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    if (database.isLive()) {
      Transaction.prepareSink(this, context, this::prepareChange);
    }
  }

  /** A change that got no rows has not prepared itself. */
  private void prepareChange(Link link) throws SQLException {
    Optional<Transaction> transaction = Transaction.findShared(database);
    if (change != null
        && change.needsCommitTask(requireNonNull(database.run()))
        && change.preparesWithoutRows()) {
      transaction.orElseThrow().prepareOnce(label, change, link);
    }
  }
}
