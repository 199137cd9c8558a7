package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Label;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a change to the rows of a lane. In the commit task it uses the run's transaction;
 * elsewhere each block commits alone. Its last argument is the lane; it makes the change's outputs,
 * and then the error message.
 *
 * @param label that of its {@link CommitSink}
 * @param isTolerant whether a rejected row comes out with its error, and does not fail the job
 */
record ChangeRows(
    Database database, Label label, Change change, List<ValueType> types, boolean isTolerant)
    implements Expander, DatabaseEffect {
  /** Fewer rows do not repay a savepoint. */
  private static final int MIN_BATCH_ROWS = 4;

  @Override
  public Effect begin(Context context) {
    ChangeRows live = new ChangeRows(database.begin(context), label, change, types, isTolerant);
    DatabaseRun run = live.database.run();
    if (run != null && change.kind() == Change.Kind.INCREMENTAL) {
      DimensionLocks.acquire(run, context);
    }
    if (run == null || !run.mayChangeSchema()) {
      Connections.tell(
          live.database,
          "use the table " + change.table(),
          link -> {
            change.verify(link);
            if (!live.needsCommitTask()) {
              change.prepare(link);
            }
          });
    }
    return live;
  }

  @Override
  public boolean writesInTransaction() {
    return change.kind() == Change.Kind.TRANSACTIONAL;
  }

  @Override
  public boolean needsCommitTask() {
    DatabaseRun run = database.run();
    return run != null && change.needsCommitTask(run);
  }

  @Override
  public String describe() {
    return "change" + (change.table().isNamed() ? " of " + change.table() : "") + " on " + database;
  }

  @Override
  public boolean neverExceedsGrowth() {
    return true;
  }

  @Override
  public Worker start(int[] outputIndexes) {
    return new Applier(outputIndexes);
  }

  private final class Applier implements Worker {
    private final int[] outputIndexes;
    private final List<ValueType> made =
        Stream.concat(change.outputs().stream(), Stream.of(STRING)).toList();
    private final Connections connections = new Connections(database);
    private Block outcomes = new BlockBuilder(made).build();
    private long lane = -1;
    private long rowsInLane;

    Applier(int[] outputIndexes) {
      this.outputIndexes = outputIndexes;
    }

    @Override
    public void expand(Block arguments, int row, Output out) {
      if (row == 0) {
        long number = arguments.columns()[types.size()].getLong(0);
        rowsInLane = number == lane ? rowsInLane : 0;
        lane = number;
        outcomes = applyBlock(arguments);
        rowsInLane += arguments.size();
      }
      if (!outcomes.columns()[made.size() - 1].isNull(row)) {
        out.note("rows refused by the database", 1);
      }
      for (int index : outputIndexes) {
        out.column(index).add(outcomes.columns()[index], row);
      }
      out.endRow();
    }

    @Override
    public void close() {
      connections.close();
    }

    private Block applyBlock(Block rows) {
      if (!database.isLive() && !change.isRehearsed()) {
        BlockBuilder nothing = new BlockBuilder(made);
        IntStream.range(0, rows.size()).forEach(row -> nothing.addNulls());
        return nothing.build();
      }
      Optional<Transaction> transaction = Transaction.findShared(database);
      DatabaseRun run = database.run();
      WorkTables ledger =
          run == null || transaction.isPresent() || change.kind() == Change.Kind.STREAMED
              ? null
              : run.work();
      return connections.transact(
          "apply rows",
          link -> {
            if (needsCommitTask()) {
              transaction.orElseThrow().prepareOnce(label, change, link);
            }
            return ledger == null ? applyAll(link, rows) : applyOnce(link, rows, ledger);
          });
    }

    /** A block that an earlier attempt committed gives that attempt's outcomes. */
    private Block applyOnce(Link link, Block rows, WorkTables ledger) throws SQLException {
      String id = label.id() + "-" + lane + "-" + rowsInLane;
      Block hashes =
          new Block(
              new Vector[] {Vector.ofLongs(Vector.hash(rows.columns(), rows.size()))}, rows.size());
      byte[] earlier = ledger.outcomeOf(link, id);
      if (earlier == null) {
        Block applied = applyAll(link, rows);
        ledger.note(link, id, BlockCodec.encode(applied.beside(hashes)));
        return applied;
      }
      Block applied = BlockCodec.decode(earlier);
      if (applied.size() != rows.size()
          || !IntStream.range(0, rows.size())
              .allMatch(
                  row -> applied.columns()[made.size()].sameAt(row, hashes.columns()[0], row))) {
        throw new MainBeamException(
                JOB_FAILED, "a retried task got other rows than those that it had applied")
            .withFix(
                "give each query above it an ORDER BY, and keep the input unchanged during a run");
      }
      return applied;
    }

    private Block applyAll(Link link, Block block) throws SQLException {
      List<List<Parameter>> rows =
          IntStream.range(0, block.size())
              .mapToObj(row -> Parameter.ofRow(types, block, row))
              .toList();
      List<@Nullable Object[]> results = new ArrayList<>(rows.size());
      boolean mayBatch = mayBatch(link);
      while (results.size() < rows.size()) {
        int start = results.size();
        int end =
            start
                + Math.max(
                    1,
                    mayBatch ? change.countBatchRows(link, rows.subList(start, rows.size())) : 0);
        if (end - start >= MIN_BATCH_ROWS) {
          results.addAll(tryBatch(link, block.slice(start, end), rows.subList(start, end)));
        }
        while (results.size() < end) {
          results.add(apply(link, rows.get(results.size())));
        }
      }
      VectorBuilder[] columns =
          made.stream()
              .map(type -> new VectorBuilder(type, rows.size()))
              .toArray(VectorBuilder[]::new);
      for (@Nullable Object[] result : results) {
        for (int index = 0; index < columns.length; index++) {
          made.get(index).write(index < result.length ? result[index] : null, columns[index]);
        }
      }
      return new Block(
          Stream.of(columns).map(VectorBuilder::build).toArray(Vector[]::new), rows.size());
    }

    /** A batch that is rolled back would leave a gap in the keys that a table generates. */
    private boolean mayBatch(Link link) throws SQLException {
      return database.isLive()
          && link.dialect().hasSavepoints()
          && change.table().isNamed()
          && !(isTolerant && link.table(change.table()).generated(List.of()).isPresent());
    }

    /** Returns no outcomes if the rows must be applied one by one, which also finds a bad row. */
    private List<@Nullable Object[]> tryBatch(Link link, Block block, List<List<Parameter>> rows)
        throws SQLException {
      try {
        return link.runAtomically(same -> change.applyBatch(link, block, rows));
      } catch (SQLException e) {
        if (!isRowError(link, e)) {
          throw e;
        }
        return List.of();
      }
    }

    private @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException {
      try {
        return isTolerant
            ? link.runAtomically(same -> change.apply(link, row))
            : change.apply(link, row);
      } catch (SQLException e) {
        if (!isRowError(link, e) || (!isTolerant && link.isLost())) {
          throw e;
        }
        if (!isTolerant) {
          throw new MainBeamException(
                  BAD_VALUE,
                  "%s refuses the row %s: %s".formatted(database, row, database.reason(e)))
              .withFix(Refusals.FIX);
        }
        @Nullable Object[] outcome = new Object[made.size()];
        outcome[made.size() - 1] = database.reason(e);
        return outcome;
      }
    }

    private static boolean isRowError(Link link, SQLException error) {
      return error instanceof Change.Refused || Faults.isTheRows(error, link.dialect());
    }
  }
}
