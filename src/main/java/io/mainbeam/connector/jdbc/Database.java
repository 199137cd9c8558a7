package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.DATABASE;
import static io.mainbeam.error.ErrorCode.UNREACHABLE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Variables;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.plan.Effect;
import io.mainbeam.value.Conventions;
import java.io.Serializable;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One transform's way to a database.
 *
 * @param user the transform, as each has a pool of its own
 * @param opening the statements that each new connection runs
 * @param isLive false until a real run begins; nothing can be written before that
 * @param run null until then, and for a database that the run only reads
 */
record Database(
    String name,
    String user,
    Login login,
    Naming naming,
    List<String> opening,
    boolean hasBooleans,
    Conventions conventions,
    Limits limits,
    boolean isLive,
    @Nullable DatabaseRun run)
    implements Serializable {
  private static final int LONGEST_REASON = 600;

  /** What variables say about all connections. */
  record Limits(int connections, Duration patience, String workSchema) implements Serializable {
    static final String WORK_SCHEMA = "MAINBEAM_DB_WORK_SCHEMA";
    private static final int MOST_CONNECTIONS = 1024;
    private static final int LONGEST_WAIT = 86_400;

    static Limits of(Variables variables) {
      return new Limits(
          number(variables, "MAINBEAM_DB_CONNECTIONS", 8, 1, MOST_CONNECTIONS),
          Duration.ofSeconds(number(variables, "MAINBEAM_DB_RETRY_SECONDS", 60, 0, LONGEST_WAIT)),
          requireNonNullElse(variables.get(WORK_SCHEMA), ""));
    }

    private static int number(Variables variables, String name, int usual, int least, int most) {
      String text = variables.get(name);
      return text == null
          ? usual
          : (int) WholeNumbers.readWithin(least, most, name, text, variables);
    }
  }

  Database live() {
    return new Database(
        name, user, login, naming, opening, hasBooleans, conventions, limits, true, null);
  }

  /** The same database, in a real run. */
  Database begin(Effect.Context context) {
    return new Database(
        name,
        user,
        login,
        naming,
        opening,
        hasBooleans,
        conventions,
        limits,
        true,
        DatabaseRun.find(this, context));
  }

  /** The same database, for the run's transaction and its work tables. */
  Database forCommit() {
    Map<String, String> properties = new HashMap<>(login.properties());
    // Without a cursor, MySQL's driver allows no statement while it streams a result.
    if (dialect() == Dialect.MYSQL) {
      properties.put("useCursorFetch", "true");
    }
    return new Database(
        name,
        "commit " + UUID.randomUUID(),
        new Login(login.url(), login.driver(), properties),
        naming,
        opening,
        hasBooleans,
        conventions,
        limits,
        true,
        null);
  }

  /** Connections with equal keys are interchangeable, so they share a transaction. */
  List<Object> sessionKey() {
    return List.of(login.url(), login.properties().getOrDefault("user", ""), opening);
  }

  /** Whether it has the URL of {@code other}, but cannot share a transaction with it. */
  boolean isOtherSessionOf(Database other) {
    return login.url().equals(other.login.url()) && !sessionKey().equals(other.sessionKey());
  }

  /** Whether a query here would miss a script's changes outside the run's transaction. */
  boolean hasDeferredScripts() {
    return run != null && run.hasDeferredScripts();
  }

  boolean isInBatchRun() {
    return run != null && !run.isStream();
  }

  Dialect dialect() {
    return Dialect.of(login.url());
  }

  /** A value as Hop binds it to users' SQL. */
  Expression argument(Operand value) {
    return value.type() == BOOLEAN && !hasBooleans
        ? new Operand(value.expression(), value.format().withMask("")).as(STRING)
        : value.comparable();
  }

  /** {@code action} follows "cannot". */
  MainBeamException failure(String action, SQLException cause) {
    MainBeamException failure =
        new MainBeamException(
            Faults.isOutage(cause) ? UNREACHABLE : DATABASE,
            "cannot %s on %s: %s".formatted(action, this, reason(cause)));
    return Faults.isOutage(cause)
        ? failure.withFix(
            "check that the database runs, and that the driver and every worker can reach it")
        : failure;
  }

  /** The database's own words, on one line. */
  String reason(SQLException cause) {
    SQLException first =
        cause instanceof BatchUpdateException
            ? requireNonNullElse(cause.getNextException(), cause)
            : cause;
    String text = login.censor(String.valueOf(first.getMessage())).strip().replaceAll("\\s+", " ");
    return MainBeamException.withoutControls(StringUtils.abbreviate(text, LONGEST_REASON));
  }

  @Override
  public String toString() {
    return MainBeamException.quote(name);
  }
}
