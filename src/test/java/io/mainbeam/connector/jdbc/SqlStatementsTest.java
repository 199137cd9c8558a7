package io.mainbeam.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlStatementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true  | POSTGRESQL | (SELECT 'delete', t.update, 1 AS insert FROM t) -- COMMIT
          true  | POSTGRESQL | WITH x AS (SELECT "into" FROM t FOR NO KEY UPDATE) TABLE x;
          true  | MYSQL      | SELECT /*!40001 SQL_NO_CACHE */ INSERT(a, 1, 2, 'x'), REPLACE(a, 'b', 'c') FROM t
          true  | SQLSERVER  | DECLARE @n INT; SET @n = 1; SELECT [drop] FROM t WHERE n = @n
          false | POSTGRESQL | WITH x AS (DELETE FROM t RETURNING id) SELECT * FROM x
          false | POSTGRESQL | SELECT 1; COMMIT
          false | POSTGRESQL | EXPLAIN ANALYZE UPDATE t SET n = 1
          false | MYSQL      | SELECT 1 /*! INTO OUTFILE '/tmp/x' */
          false | H2         | SELECT * FROM OLD TABLE (DELETE FROM t)
          false | SQLSERVER  | SELECT 1 DROP TABLE t
          false | SQLSERVER  | SELECT * INTO copy FROM t
          false | JTDS       | {call tidy}
          """)
  void recognizesQueries(boolean expected, Dialect dialect, String sql) {
    assertThat(SqlStatements.isQuery(sql, dialect)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true  | POSTGRESQL | TRUNCATE t; DROP TABLE u; CREATE TEMP TABLE v (n INT) ON COMMIT DROP
          true  | POSTGRESQL | REFRESH MATERIALIZED VIEW CONCURRENTLY v
          true  | POSTGRESQL | DO $$ BEGIN DELETE FROM t; END $$
          true  | POSTGRESQL | DELETE FROM system WHERE role = 1; UPDATE system SET n = 1
          true  | MYSQL      | SET @n = 1; DELETE FROM t WHERE n = @n
          true  | ORACLE     | BEGIN DELETE FROM t; END;
          true  | SQLSERVER  | IF OBJECT_ID('t') IS NOT NULL DROP TABLE t
          false | POSTGRESQL | VACUUM t
          false | POSTGRESQL | CREATE UNIQUE INDEX CONCURRENTLY i ON t (n)
          false | POSTGRESQL | CREATE DATABASE d
          false | POSTGRESQL | SET search_path = other
          false | POSTGRESQL | DO $$ BEGIN DELETE FROM t; COMMIT; END $$
          false | POSTGRESQL | BEGIN
          false | MYSQL      | TRUNCATE t
          false | ORACLE     | DROP TABLE t
          false | SQLSERVER  | BEGIN TRAN DELETE FROM t COMMIT
          """)
  void recognizesTransactionalStatements(boolean expected, Dialect dialect, String sql) {
    assertThat(SqlStatements.isTransactional(sql, dialect)).isEqualTo(expected);
  }
}
