package io.mainbeam.connector.jdbc;

import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one row does to a database. */
interface Change extends Serializable {
  /** When a change commits. */
  enum Kind {
    /** With the run's transaction. */
    TRANSACTIONAL,
    /** Block by block and in parallel, unless it depends on the run's transaction. */
    INCREMENTAL,
    /** At least once, as the rows of an unbounded stream arrive, in no order. */
    STREAMED
  }

  /** A row that cannot be applied, for a reason of our own. */
  final class Refused extends SQLException {
    private static final long serialVersionUID = 1;

    Refused(String reason) {
      super(reason);
    }
  }

  Kind kind();

  /** The table that a plan names, and that the work tables stand beside. */
  TableName table();

  /** The types of what {@link #apply} returns. */
  default List<ValueType> outputs() {
    return List.of();
  }

  /** Whether the tools should run it too, with its writes skipped, for what it reads. */
  default boolean isRehearsed() {
    return false;
  }

  /** Checks the table and its columns. It only reads. */
  void verify(Link link) throws SQLException;

  /** Comes once, before all rows. */
  default void prepare(Link link) throws SQLException {}

  /** Whether {@link #prepare} runs even if there is no row. */
  default boolean preparesWithoutRows() {
    return true;
  }

  default boolean needsCommitTask(DatabaseRun run) {
    return !run.isStream() && (kind() == Kind.TRANSACTIONAL || run.hasDeferredScripts());
  }

  /** How many of the leading rows {@link #applyBatch} can apply together. */
  default int countBatchRows(Link link, List<List<Parameter>> rows) throws SQLException {
    return 0;
  }

  /** Does what {@link #apply} would do for each of the rows, which {@code block} also holds. */
  default List<@Nullable Object[]> applyBatch(Link link, Block block, List<List<Parameter>> rows)
      throws SQLException {
    throw new UnsupportedOperationException();
  }

  @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException;
}
