package io.mainbeam.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Classifies the exceptions that the vendors' drivers build from a server's error number. */
class FaultsTest {
  enum Cause {
    ROW,
    TRANSIENT,
    FATAL
  }

  @ParameterizedTest
  @CsvSource({
    "1, unique constraint violated, ROW",
    "1400, cannot insert NULL, ROW",
    "1722, invalid number, ROW",
    "1843, not a valid month, ROW",
    "2291, parent key not found, ROW",
    "12899, value too large for column, ROW",
    "20001, raised by a trigger, ROW",
    "60, deadlock detected, TRANSIENT",
    "8177, cannot serialize access, TRANSIENT",
    "3113, end-of-file on communication channel, TRANSIENT",
    "54, resource busy, FATAL",
    "257, archiver error, FATAL",
    "1031, insufficient privileges, FATAL",
    "1536, space quota exceeded, FATAL",
    "1653, unable to extend table, FATAL",
    "30036, unable to extend undo segment, FATAL"
  })
  void classifiesOracleErrors(int code, String message, Cause expected) {
    SQLException error = oracle.jdbc.driver.DatabaseError.newSQLException(null, message, code);

    assertThat(error.getErrorCode()).isEqualTo(code);
    assertThat(classify(error, Dialect.ORACLE)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "245, conversion failed, ROW",
    "515, cannot insert NULL, ROW",
    "547, foreign key conflict, ROW",
    "2627, duplicate key, ROW",
    "2628, data would be truncated, ROW",
    "50000, raised by a trigger, ROW",
    "1205, deadlock victim, TRANSIENT",
    "40613, database is not currently available, TRANSIENT",
    "208, invalid object name, FATAL",
    "229, permission denied, FATAL",
    "1105, filegroup is full, FATAL",
    "1222, lock request timeout, FATAL",
    "3906, database is read-only, FATAL",
    "9002, transaction log is full, FATAL"
  })
  void classifiesSqlServerErrors(int code, String message, Cause expected)
      throws ReflectiveOperationException {
    assertThat(classify(createMicrosoftError(code, message), Dialect.SQLSERVER))
        .isEqualTo(expected);
    assertThat(classify(createJtdsError(code, message), Dialect.JTDS)).isEqualTo(expected);
  }

  private static Cause classify(SQLException error, Dialect dialect) {
    return Faults.isTheRows(error, dialect)
        ? Cause.ROW
        : Faults.isPassing(error, dialect) ? Cause.TRANSIENT : Cause.FATAL;
  }

  private static SQLException createMicrosoftError(int code, String message)
      throws ReflectiveOperationException {
    Method generateState =
        SQLServerException.class.getDeclaredMethod(
            "generateStateCode",
            com.microsoft.sqlserver.jdbc.SQLServerConnection.class,
            int.class,
            Integer.class);
    Constructor<SQLServerException> constructor =
        SQLServerException.class.getDeclaredConstructor(
            String.class, String.class, int.class, Throwable.class);
    generateState.setAccessible(true);
    constructor.setAccessible(true);
    return constructor.newInstance(message, generateState.invoke(null, null, code, 1), code, null);
  }

  private static SQLException createJtdsError(int code, String message)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName("net.sourceforge.jtds.jdbc.SQLDiagnostic");
    Constructor<?> constructor = type.getDeclaredConstructor(int.class);
    Method addDiagnostic =
        type.getDeclaredMethod(
            "addDiagnostic",
            int.class,
            int.class,
            int.class,
            String.class,
            String.class,
            String.class,
            int.class);
    java.lang.reflect.Field exceptions = type.getDeclaredField("exceptions");
    constructor.setAccessible(true);
    addDiagnostic.setAccessible(true);
    exceptions.setAccessible(true);
    Object diagnostic = constructor.newInstance(net.sourceforge.jtds.jdbc.Driver.SQLSERVER);
    addDiagnostic.invoke(diagnostic, code, 1, 16, message, "", "", 1);
    return (SQLException) exceptions.get(diagnostic);
  }
}
