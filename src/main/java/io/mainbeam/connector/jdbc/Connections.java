package io.mainbeam.connector.jdbc;

import com.google.common.util.concurrent.Uninterruptibles;
import io.mainbeam.error.MainBeamException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One thread's use of the pool that a transform has in each JVM. No engine says when a job ends, so
 * a pool closes with its last user. As pools are not shared, a thread that holds the connection of
 * one transform cannot starve a later one. In the commit task it lends the connection of the run's
 * transaction instead, which it neither commits nor retries.
 */
final class Connections implements AutoCloseable {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2000;
  private static final Map<List<Object>, Pool> POOLS = new HashMap<>();

  /** Some work in a transaction. */
  interface Work<T extends @Nullable Object> {
    T run(Link link) throws SQLException;
  }

  /** Work with no result. */
  interface Step {
    void run(Link link) throws SQLException;
  }

  private static final class Pool {
    private final Semaphore free;
    private final Deque<Link> idle = new ConcurrentLinkedDeque<>();
    private int users;

    Pool(int size) {
      free = new Semaphore(size, true);
    }
  }

  private final Database database;
  private final Duration patience;
  private final List<Object> poolKey;
  private final Pool pool;
  private final @Nullable Transaction transaction;
  private @Nullable Link held;
  private boolean isClosed;

  /** On a worker, which waits for a database that is away. */
  Connections(Database database) {
    this(database, database.limits().patience());
  }

  private Connections(Database database, Duration patience) {
    this.database = database;
    this.patience = patience;
    transaction = Transaction.findShared(database).orElse(null);
    DatabaseRun run = database.run();
    // A run does not equal its copy in another task.
    poolKey = List.of(database.live(), database.isLive(), run == null ? "" : run.id());
    synchronized (POOLS) {
      pool = POOLS.computeIfAbsent(poolKey, key -> new Pool(database.limits().connections()));
      pool.users++;
    }
  }

  /** Does some work before launch, where a failure is reported at once. */
  static <T> T ask(Database database, String action, Work<T> work) {
    try (Connections connections = new Connections(database, Duration.ZERO)) {
      return connections.transact(action, work);
    }
  }

  static void tell(Database database, String action, Step step) {
    ask(database, action, withResult(step));
  }

  /**
   * Commits some work. After a deadlock or an outage it runs again, even though a commit whose
   * answer was lost may have happened: the work must see to that.
   */
  <T> T transact(String action, Work<T> work) {
    return persist(
        action,
        link -> {
          T result = work.run(link);
          release();
          return result;
        });
  }

  void perform(String action, Step step) {
    transact(action, withResult(step));
  }

  /** A connection that stays with this thread, in one transaction, until it is released. */
  Link hold() {
    return held == null ? persist("connect", link -> link) : held;
  }

  /** The failure of some work that is not retried here. {@code action} follows "cannot". */
  MainBeamException createFailure(String action, SQLException cause) {
    if (transaction != null && isTransient(cause)) {
      transaction.allowRetry();
    }
    return database.failure(action, cause);
  }

  boolean isShared() {
    return transaction != null;
  }

  /** Commits, and gives the connection back. */
  void release() throws SQLException {
    if (transaction != null) {
      drop();
    } else if (held != null) {
      held.commit();
      pool.idle.push(held);
      held = null;
      pool.free.release();
    }
  }

  /** Drops what was not committed. */
  @Override
  public void close() {
    drop();
    synchronized (POOLS) {
      if (!isClosed && --pool.users == 0) {
        POOLS.remove(poolKey);
        pool.idle.forEach(Link::close);
      }
      isClosed = true;
    }
  }

  /** Like {@link #transact}, but it holds the connection, and does not commit. */
  <T> T persist(String action, Work<T> work) {
    @Nullable Instant deadline = null;
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return work.run(take());
      } catch (SQLException e) {
        if (isShared()) {
          MainBeamException failure = createFailure(action, e);
          drop();
          throw failure;
        }
        boolean isPassing = isTransient(e);
        String failed = held == null ? "connect" : action;
        drop();
        deadline = deadline == null ? Instant.now().plus(patience) : deadline;
        if (!isPassing || !Instant.now().isBefore(deadline)) {
          throw database.failure(failed, e);
        }
        Uninterruptibles.sleepUninterruptibly(
            Duration.ofMillis(ThreadLocalRandom.current().nextLong(pause)));
      } catch (RuntimeException e) {
        drop();
        throw e;
      }
    }
  }

  private boolean isTransient(SQLException error) {
    return Faults.isPassing(error, database.dialect()) || (held != null && held.isLost());
  }

  private Link take() throws SQLException {
    if (held == null && transaction != null) {
      held = transaction.join(database);
    } else if (held == null) {
      pool.free.acquireUninterruptibly();
      try {
        Link idle = pool.idle.poll();
        held = idle == null ? Link.open(database) : idle;
      } finally {
        if (held == null) {
          pool.free.release();
        }
      }
    }
    return held;
  }

  private void drop() {
    if (held != null && transaction != null) {
      held = null;
      transaction.leave();
    } else if (held != null) {
      held.close();
      held = null;
      pool.free.release();
    }
  }

  private static Work<Boolean> withResult(Step step) {
    return link -> {
      step.run(link);
      return true;
    };
  }
}
