package io.mainbeam.connector.jdbc;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Label;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The SQL of an Execute SQL script that runs once. Statements that a transaction can hold are
 * deferred to the start of the run's transaction; the others run before the job.
 *
 * @param statements those that have not run yet
 * @param counts those of the statements that have run, in the order of {@link Script#COUNTS}
 */
record RunOnceScript(Label label, List<String> statements, List<Long> counts)
    implements Serializable {
  private static final Pattern DROP_SCHEMA = Pattern.compile("(?i)\\bdrop\\s+(schema|owned)\\b");
  private static final String INVALID_IN_TRANSACTION = "25001|2D000|55P04";

  RunOnceScript(Label label, List<String> statements) {
    this(label, statements, Collections.nCopies(Script.COUNTS.size(), 0L));
  }

  boolean isDeferred() {
    return !statements.isEmpty();
  }

  boolean mayChangeSchema(Dialect dialect) {
    return !statements.stream().allMatch(sql -> SqlStatements.changesOnlyRows(sql, dialect));
  }

  /** Whether it may drop the run's own work tables. */
  boolean dropsSchema() {
    return statements.stream().anyMatch(DROP_SCHEMA.asPredicate());
  }

  /** Runs and commits the statements that cannot be deferred, and returns the rest. */
  RunOnceScript begin(Database database, boolean canDefer) {
    int immediateCount =
        canDefer ? countImmediateStatements(database.dialect()) : statements.size();
    if (immediateCount == 0) {
      return this;
    }
    try {
      List<Long> immediateCounts =
          Connections.ask(
              database,
              "run the script",
              link -> {
                link.connection().setAutoCommit(true);
                List<Long> result = execute(link, statements.subList(0, immediateCount));
                link.connection().setAutoCommit(false);
                return result;
              });
      return new RunOnceScript(
          label,
          List.copyOf(statements.subList(immediateCount, statements.size())),
          immediateCounts);
    } catch (MainBeamException e) {
      throw e.at(label.place());
    }
  }

  /** Runs the deferred statements, and returns the counts of the whole script. */
  List<Long> runDeferred(Link link) throws SQLException {
    try {
      return execute(link, statements);
    } catch (SQLException e) {
      if (Faults.isPassing(e, link.dialect())) {
        throw e;
      }
      MainBeamException failure = link.database().failure("run the script", e).at(label.place());
      throw String.valueOf(e.getSQLState()).matches(INVALID_IN_TRANSACTION)
          ? failure.withFix("end the script with COMMIT, so that it commits before the job")
          : failure;
    }
  }

  private int countImmediateStatements(Dialect dialect) {
    int count = statements.size();
    while (count > 0 && SqlStatements.isTransactional(statements.get(count - 1), dialect)) {
      count--;
    }
    // The deferred statements run on another connection.
    return statements.stream()
            .limit(count)
            .anyMatch(sql -> SqlStatements.setsSessionState(sql, dialect))
        ? statements.size()
        : count;
  }

  private List<Long> execute(Link link, List<String> selected) throws SQLException {
    long[] added =
        new Script(selected.stream().map(sql -> new Script.Step(sql, List.of())).toList(), false)
            .run(link, List.of());
    return IntStream.range(0, added.length)
        .mapToObj(index -> counts.get(index) + added[index])
        .toList();
  }
}
