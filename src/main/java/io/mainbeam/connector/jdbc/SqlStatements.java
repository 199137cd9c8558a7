package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Classifies users' SQL by its keywords. What it does not recognize counts as a write. */
final class SqlStatements {
  private static final String QUERY =
      "SELECT|WITH|VALUES|TABLE|FROM|SHOW|DESC|DESCRIBE|EXPLAIN|PIVOT|UNPIVOT|SUMMARIZE";
  private static final String DML = "INSERT|UPDATE|DELETE|MERGE|REPLACE";
  private static final String PROCEDURAL = "CALL|EXEC|EXECUTE|DO|DECLARE|IF|SET";
  private static final String DDL =
      "CREATE|ALTER|DROP|TRUNCATE|GRANT|REVOKE|COMMENT|REFRESH|COPY|ANALYZE|LOCK";

  /** INSERT is also a function, and UPDATE also ends a locking clause. */
  private static final Pattern WRITE_KEYWORD =
      Pattern.compile(
          "(?<![.@]|\\bAS|\\bFOR|\\bKEY) (INSERT(?! \\()|UPDATE|DELETE|MERGE(?! JOIN)|INTO) ");

  /** SQL Server needs no semicolon between statements. All of these words are reserved there. */
  private static final Pattern SQL_SERVER_STATEMENT =
      Pattern.compile(
          " (EXEC|EXECUTE|COMMIT|ROLLBACK|CREATE|ALTER|DROP|TRUNCATE|GRANT|REVOKE|DENY|DBCC|BACKUP"
              + "|RESTORE|KILL|SHUTDOWN|RECONFIGURE|WRITETEXT|UPDATETEXT) ");

  /** Their effects outlast a rollback, and not every database has read-only transactions. */
  private static final Pattern PERMANENT_EFFECT =
      Pattern.compile(
          " (NEXT VALUE FOR|\\. NEXTVAL|(NEXTVAL|SETVAL|CSVWRITE|FILE_WRITE|DBLINK_EXEC|LO_EXPORT)"
              + " \\() ");

  private static final Pattern OUTSIDE_TRANSACTION =
      Pattern.compile(
          "^ (CREATE|ALTER|DROP) (DATABASE|TABLESPACE|SYSTEM|SUBSCRIPTION|FULLTEXT) |"
              + " (INDEX|PARTITION .*) CONCURRENTLY |(?<! ON) (COMMIT|ROLLBACK) |^ SET"
              + " .*\\b(SEARCH_PATH|SCHEMA|ROLE|AUTHORIZATION|AUTOCOMMIT|TRANSACTION|IMPLICIT_TRANSACTIONS|ZONE|TIME_?ZONE|NAMES|ROWCOUNT)"
              + " ");
  private static final Pattern COMMIT_IN_BLOCK = Pattern.compile("(?i)\\b(commit|rollback)\\s*;");
  private static final Pattern SESSION_STATE =
      Pattern.compile(
          "^ (SET|USE|DECLARE|BEGIN|START|LOCK|PREPARE|PRAGMA|ATTACH|LOAD|ALTER SESSION) |"
              + " (TEMP|TEMPORARY|#) ");

  private SqlStatements() {}

  /** Whether every statement only reads rows. */
  static boolean isQuery(String sql, Dialect dialect) {
    return normalize(sql, dialect).allMatch(statement -> isQueryStatement(statement, dialect));
  }

  /** Whether a rollback undoes every statement, and none redirects later ones on its connection. */
  static boolean isTransactional(String sql, Dialect dialect) {
    String keywords =
        String.join("|", QUERY, DML, PROCEDURAL) + (dialect.hasTransactionalDdl() ? "|" + DDL : "");
    return !(sql.matches("(?is)\\s*do\\b.*") && COMMIT_IN_BLOCK.matcher(sql).find())
        && normalize(sql, dialect)
            .allMatch(statement ->
                (startsWith(statement, keywords)
                        || (dialect.hasAnonymousBlocks() && startsWith(statement, "BEGIN|END")))
                    && !OUTSIDE_TRANSACTION.matcher(statement).find());
  }

  static boolean changesOnlyRows(String sql, Dialect dialect) {
    return normalize(sql, dialect)
        .allMatch(statement ->
            startsWith(statement, DML + "|TRUNCATE")
                && !(dialect.isSqlServer()
                    && statement.matches(".* (CREATE|ALTER|DROP|EXEC|EXECUTE) .*")));
  }

  static boolean setsSessionState(String sql, Dialect dialect) {
    return normalize(sql, dialect).anyMatch(SESSION_STATE.asPredicate());
  }

  /** Rejects a query that the tools could not run without a change to the database. */
  static void requireReadOnly(String sql, Dialect dialect) {
    if (!isQuery(sql, dialect)
        || normalize(sql, dialect).anyMatch(PERMANENT_EFFECT.asPredicate())) {
      throw new MainBeamException(
              NOT_SUPPORTED, "the SQL may write or commit, but --preview and --test are read-only")
          .withFix("give this transform an input data set in a unit test, or run the pipeline");
    }
  }

  /**
   * Rejects a query that could commit while it is prepared, which some drivers do by running it.
   */
  static void requireNoCommit(String sql, Dialect dialect) {
    List<String> statements = SqlText.statements(sql, dialect);
    // A lone statement may be a query in a dialect that is unknown here.
    boolean isUnknown =
        statements.size() == 1
            && normalize(sql, dialect)
                .noneMatch(statement ->
                    startsWith(
                        statement, String.join("|", QUERY, DML, PROCEDURAL, DDL, "BEGIN|COMMIT")));
    if (!isUnknown && statements.stream().anyMatch(statement -> mayCommit(statement, dialect))) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "the query holds a statement that commits or that a rollback cannot undo")
          .withFix("move that statement to an Execute SQL script transform");
    }
  }

  private static boolean mayCommit(String statement, Dialect dialect) {
    boolean writesFile = statement.matches("(?is)copy\\b.*");
    return writesFile || !(isQuery(statement, dialect) || isTransactional(statement, dialect));
  }

  private static boolean isQueryStatement(String statement, Dialect dialect) {
    String keywords =
        QUERY
            + (dialect.isSqlServer()
                ? "|DECLARE|SET|USE|IF"
                : dialect == Dialect.SQLITE ? "|PRAGMA" : "");
    return startsWith(statement, keywords)
        && !WRITE_KEYWORD.matcher(statement).find()
        && !(dialect.isSqlServer() && SQL_SERVER_STATEMENT.matcher(statement).find());
  }

  private static boolean startsWith(String statement, String keywords) {
    return Pattern.compile("[ ({]*(" + keywords + ") ").matcher(statement).lookingAt();
  }

  /** Each statement's tokens in upper case, between single spaces, with ? for all quoted text. */
  private static Stream<String> normalize(String sql, Dialect dialect) {
    // MySQL runs the code in such comments.
    return SqlText.statements(sql.replaceAll("/\\*M?!\\d*", " "), dialect).stream()
        .map(statement ->
            SqlSyntax.tokens(statement, dialect).stream()
                .map(SqlSyntax.Token::text)
                .filter(text -> !text.isBlank())
                .map(text -> text.matches("\\w[\\w$]*|.") ? text.toUpperCase(Locale.ROOT) : "?")
                .collect(joining(" ", " ", " ")));
  }
}
