package io.mainbeam.connector.jdbc;

import io.mainbeam.plan.Effect;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the transforms of one run share on a database that the run writes.
 *
 * @param database the one for the transaction's own connection
 * @param tables those that the transaction locks
 * @param isShared whether transforms use the transaction before the sinks prepare
 * @param work null if the account cannot create tables, or if the run needs none
 */
record DatabaseRun(
    String id,
    Database database,
    List<RunOnceScript> scripts,
    List<TableName> tables,
    Duration lockTimeout,
    boolean isShared,
    boolean isStream,
    @Nullable WorkTables work,
    StagingFiles files)
    implements Serializable, Effect.Resource {
  private static final Duration MAX_LOCK_TIMEOUT = Duration.ofDays(1);

  /** The run on a database, or null if the plan only reads it. */
  static @Nullable DatabaseRun find(Database database, Effect.Context context) {
    List<DatabaseSink> sinks = findEffects(DatabaseSink.class, database, context);
    return sinks.isEmpty()
        ? null
        : context.share(database.sessionKey(), DatabaseRun.class, () -> begin(sinks, context));
  }

  boolean hasDeferredScripts() {
    return scripts.stream().anyMatch(RunOnceScript::isDeferred);
  }

  /** Whether tables may be missing or different until the transaction has run its scripts. */
  boolean mayChangeSchema() {
    return scripts.stream().anyMatch(script -> script.mayChangeSchema(database.dialect()));
  }

  @Override
  public void tieToProcess() {
    if (work != null) {
      WorkClaims.hold(work);
    }
  }

  @Override
  public void end() {
    if (work != null) {
      work.end();
    }
    if (work == null || isShared) {
      files.deleteDirectory();
    }
  }

  private static DatabaseRun begin(List<DatabaseSink> sinks, Effect.Context context) {
    Database database = sinks.get(0).database().forCommit();
    // Another account would not see a script's uncommitted changes, and a stream never commits.
    boolean canDefer =
        !context.isUnbounded()
            && context.findEffects(DatabaseEffect.class).stream()
                .noneMatch(other -> other.database().isOtherSessionOf(database));
    List<RunOnceScript> scripts =
        findEffects(OpeningScript.class, database, context).stream()
            .map(source -> source.script().begin(source.database().live(), canDefer))
            .toList();
    boolean isShared =
        scripts.stream().anyMatch(RunOnceScript::isDeferred)
            || (!context.isUnbounded()
                && findEffects(DatabaseEffect.class, database, context).stream()
                    .anyMatch(DatabaseEffect::writesInTransaction));
    List<TableName> tables = sinks.stream().map(DatabaseSink::table).toList();
    boolean needsLedger =
        (isShared
                || sinks.stream()
                    .anyMatch(sink -> sink instanceof StagedTable || sink.table().isNamed()))
            && scripts.stream().noneMatch(RunOnceScript::dropsSchema);
    // No server detects a deadlock between two transactions of one run.
    boolean hasOtherTransactions = context.findEffects(DatabaseSink.class).size() > sinks.size();
    String id = UUID.randomUUID().toString();
    return new DatabaseRun(
        id,
        database,
        scripts,
        tables.stream().filter(TableName::isNamed).toList(),
        hasOtherTransactions ? database.limits().patience().plusSeconds(1) : MAX_LOCK_TIMEOUT,
        isShared,
        context.isUnbounded(),
        needsLedger
            ? WorkTables.tryCreate(
                database,
                tables.stream().filter(TableName::isNamed).findFirst().orElse(tables.get(0)))
            : null,
        StagingFiles.create(sinks.get(0).files(), context.temporaryLocation(), id));
  }

  static <T extends DatabaseEffect> List<T> findEffects(
      Class<T> type, Database database, Effect.Context context) {
    return context.findEffects(type).stream()
        .filter(effect -> effect.database().sessionKey().equals(database.sessionKey()))
        .toList();
  }
}
