package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;
import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static io.mainbeam.error.ErrorCode.UNREACHABLE;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.CommitTask;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PreparedCommit;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one transaction in which a run changes a database. It locks the run's tables, runs the
 * deferred scripts, and then takes the changes of the transforms in the pipeline's order.
 */
final class Transaction implements PreparedCommit, CommitTask.Resource {
  private final DatabaseRun run;
  private final Connections connections;
  private final CommitLog log;
  private final ReentrantLock lock = new ReentrantLock();
  private final Map<Label, List<Long>> scriptCounts = new HashMap<>();
  private final Set<Label> preparedChanges = new HashSet<>();
  private final Set<String> targets = new LinkedHashSet<>();

  /** What a new connection repeats after an outage or a deadlock. */
  private final List<Connections.Step> steps = new ArrayList<>();

  private @Nullable Link current;

  /** Whether a transform has passed on rows that depend on it, so that it cannot be repeated. */
  private boolean isJoined;

  private boolean isCommitStarted;
  private boolean isCommitted;
  private boolean isReleased;

  private Transaction(DatabaseRun run) {
    this.run = run;
    connections = new Connections(run.database());
    log = CommitLog.of(run);
  }

  /** The transaction that a transform must use, if it runs in the commit task. */
  static Optional<Transaction> findShared(Database database) {
    DatabaseRun run = database.run();
    return run == null || !run.isShared()
        ? Optional.empty()
        : CommitTask.findCurrent()
            .map(task -> task.share(run.id(), Transaction.class, () -> new Transaction(run)));
  }

  /** Runs a sink's last step, which must give the same result when a new connection repeats it. */
  static void prepareSink(DatabaseSink sink, CommitContext context, Connections.Step step) {
    Database database = sink.database();
    DatabaseRun run = requireNonNull(database.run());
    Transaction transaction =
        context.registerShared(
            run.id(),
            Transaction.class,
            () -> findShared(database).orElseGet(() -> new Transaction(run)));
    if (sink.table().isNamed()) {
      transaction.targets.add(sink.table().toString());
    }
    transaction.apply("write the rows", link -> step.run(link.forDatabase(database)));
  }

  /** Gives the connection to this thread, until it calls {@link #leave}. */
  Link join(Database database) {
    lock.lock();
    try {
      if (current == null) {
        connections.persist("begin the transaction", this::open);
      }
      if (isCommitted) {
        throw new MainBeamException(
                JOB_FAILED,
                "an earlier attempt of this task committed the changes on %s, and then failed"
                    .formatted(database))
            .withFix(
                "check the pipeline's other outputs, which may not be committed, before a new run");
      }
      isJoined = true;
      return requireNonNull(current).forDatabase(database);
    } catch (RuntimeException e) {
      lock.unlock();
      throw e;
    }
  }

  void leave() {
    lock.unlock();
  }

  /** Lets the commit task start again, after the database has rolled this transaction back. */
  void allowRetry() {
    if (!isCommitStarted && !run.database().limits().patience().isZero()) {
      CommitTask.findCurrent().ifPresent(CommitTask::allowRetry);
    }
  }

  List<Long> getScriptCounts(Label script) {
    join(run.database());
    leave();
    return requireNonNull(scriptCounts.get(script));
  }

  /** Runs what comes before a change's rows, unless it has run. The caller has the connection. */
  void prepareOnce(Label label, Change change, Link link) throws SQLException {
    if (preparedChanges.add(label)) {
      change.verify(link);
      change.prepare(link);
    }
  }

  @Override
  public Phase phase() {
    return Phase.DATABASE;
  }

  @Override
  public String describe() {
    return (targets.isEmpty() ? "the changes" : "the changes to " + String.join(", ", targets))
        + " on "
        + run.database();
  }

  /** A deferred constraint must fail before any other database commits. */
  @Override
  public void finishPrepare() {
    if (run.database().dialect().defersConstraints()) {
      apply("write the rows", link -> link.execute("SET CONSTRAINTS ALL IMMEDIATE"));
    }
  }

  @Override
  public void commit() {
    isCommitStarted = true;
    try {
      connections.persist(
          "commit",
          link -> {
            open(link);
            if (!isCommitted) {
              log.commit(link);
              isCommitted = true;
            }
            return link;
          });
    } catch (MainBeamException e) {
      throw e.code() == UNREACHABLE
          ? e.withFix(
              "the commit may have succeeded; check the tables, which hold all of the changes or"
                  + " none")
          : e;
    }
  }

  @Override
  public boolean rollBack() {
    connections.close();
    return !isCommitted;
  }

  @Override
  public void release() {
    connections.close();
    WorkTables work = run.work();
    // A detached job has no driver to do this. A retry of this task still needs the ledger.
    if (isCommitted && !isReleased && work != null) {
      work.drop(false);
    }
    isReleased = true;
  }

  private void apply(String action, Connections.Step step) {
    connections.persist(
        action,
        link -> {
          open(link);
          if (!isCommitted) {
            step.run(link);
          }
          return link;
        });
    steps.add(step);
  }

  /** Brings a new connection to the state that the transaction had, unless that is committed. */
  private Link open(Link link) throws SQLException {
    if (!link.equals(current)) {
      if (isJoined && !isCommitStarted) {
        allowRetry();
        throw createRollbackFailure();
      }
      TableLocks.acquire(link, "commit", run.tables(), run.lockTimeout());
      isCommitted = log.isCommitted(link);
      if (!isCommitted) {
        if (isJoined) {
          throw createRollbackFailure();
        }
        preparedChanges.clear();
        for (RunOnceScript script : run.scripts()) {
          scriptCounts.put(script.label(), script.runDeferred(link));
        }
        for (Connections.Step step : steps) {
          step.run(link);
        }
      }
      current = link;
    }
    return link;
  }

  private MainBeamException createRollbackFailure() {
    return new MainBeamException(
            DATABASE,
            "%s rolled the transaction back after an outage or a deadlock"
                .formatted(run.database()))
        .withFix("run the job again; the tables are as they were");
  }
}
