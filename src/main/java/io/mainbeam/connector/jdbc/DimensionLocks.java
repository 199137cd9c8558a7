package io.mainbeam.connector.jdbc;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Effect;
import java.util.List;

/**
 * Makes concurrent runs that update one dimension take turns. Its blocks commit one by one, so the
 * driver holds the locks, on a connection of their own, until the run ends.
 */
record DimensionLocks(Connections connections) implements Effect.Resource {
  static void acquire(DatabaseRun run, Effect.Context context) {
    // Oracle's table lock would also block the run's own workers.
    if (!run.isStream() && run.database().dialect().hasAdvisoryLocks()) {
      context.share(
          List.of(DimensionLocks.class, run.id()),
          DimensionLocks.class,
          () -> create(run, context));
    }
  }

  private static DimensionLocks create(DatabaseRun run, Effect.Context context) {
    List<TableName> tables =
        DatabaseRun.findEffects(ChangeRows.class, run.database(), context).stream()
            .map(ChangeRows::change)
            .filter(change -> change.kind() == Change.Kind.INCREMENTAL)
            .map(Change::table)
            .toList();
    Connections connections = new Connections(run.database().forCommit());
    try {
      return connections.persist(
          "lock the dimensions",
          link -> {
            TableLocks.acquire(link, "dimension", tables, run.lockTimeout());
            return new DimensionLocks(connections);
          });
    } catch (MainBeamException e) {
      connections.close();
      throw e;
    }
  }

  @Override
  public void tieToProcess() {}

  @Override
  public void end() {
    connections.close();
  }
}
