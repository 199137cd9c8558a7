package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the servers' accounts may and may not do. Run it under {@code scripts/databases run}. */
class DatabaseAccountsIT {
  private static final String ROWS =
      "--- read in: id Integer\n"
          + IntStream.range(0, 200).mapToObj(id -> id + "\n").collect(joining());
  private static final String LOAD =
      "--- transform out: TableOutput\n<connection>db</connection><table>t</table>\n";
  private static final String UPSERT =
      """
      --- transform out: InsertUpdate
      <connection>db</connection><lookup><table>t</table><key><field>id</field><name>id</name></key><value><name>id</name><rename>id</rename></value></lookup>
      """;

  private static final String TRUNCATING_LOAD = LOAD + "<truncate>Y</truncate>\n";
  private static final String DIMENSION =
      """
      --- transform out: DimensionLookup
      <connection>db</connection><table>dim</table><update>Y</update><fields><key><name>id</name><lookup>id</lookup></key>
      <date><from>since</from><to>expiry</to></date><return><name>tk</name><version>version</version></return></fields>
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void anAccountNeedsOnlyRowPrivileges(String type) throws Exception {
    TestDatabase owner = TestDatabase.create(type, folder);
    owner.execute(
        """
        CREATE TABLE t (id INT)
        INSERT INTO t VALUES (-1)
        CREATE TABLE dim (tk INT, version INT, since STAMP, expiry STAMP, id INT)
        """);
    TestDatabase restricted = createAccount(owner, "t", "dim");
    Path temporaryLocation = Files.createDirectory(folder.resolve("temporary"));

    for (String writer : List.of(TRUNCATING_LOAD, UPSERT, DIMENSION, LOAD)) {
      run(true, restricted, ROWS + writer, "--tempLocation=" + temporaryLocation);
    }
    run(
        false,
        restricted,
        ROWS + "oops\n" + TRUNCATING_LOAD,
        "--tempLocation=" + temporaryLocation);

    assertThat(owner.query("SELECT COUNT(*), MIN(id) FROM t")).containsExactly("400;0");
    assertThat(owner.query("SELECT COUNT(id) FROM dim")).containsExactly("200");
    assertThat(owner.workTables()).isEmpty();
    assertThat(temporaryLocation).isEmptyDirectory();
  }

  @Test
  void aWorkSchemaMustBeWritableAndConnectionsAreLimited() throws Exception {
    TestDatabase owner = TestDatabase.create("POSTGRESQL", folder);
    owner.execute("CREATE TABLE t (id INT)");
    TestDatabase restricted = createAccount(owner, "t");
    owner.execute(
        "ALTER USER %1$s CONNECTION LIMIT 4\nCREATE SCHEMA scratch AUTHORIZATION %1$s"
            .formatted(owner.name()));

    assertThat(run(false, restricted, ROWS + LOAD, "-p", "MAINBEAM_DB_WORK_SCHEMA=public"))
        .contains("cannot make a work table", "permission denied", "MAINBEAM_DB_WORK_SCHEMA");
    run(
        true,
        restricted,
        ROWS + LOAD,
        "-p",
        "MAINBEAM_DB_WORK_SCHEMA=scratch",
        "--targetParallelism=8",
        "-p",
        "MAINBEAM_DB_CONNECTIONS=2",
        "-p",
        "MAINBEAM_DB_RETRY_SECONDS=0");

    assertThat(owner.query("SELECT COUNT(*) FROM t")).containsExactly("200");
    assertThat(owner.workTables()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MARIADB", "MYSQL"})
  void truncationKeepsTheRowsOfATableThatTheAccountCannotSee(String type) throws Exception {
    TestDatabase owner = TestDatabase.create(type, folder);
    owner.execute(
        """
        CREATE TABLE t (id INT PRIMARY KEY)
        CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)
        INSERT INTO t VALUES (1)
        INSERT INTO child VALUES (1)
        """);

    run(true, createAccount(owner, "t"), ROWS + TRUNCATING_LOAD);

    assertThat(owner.query("SELECT * FROM child")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({"sql_require_primary_key, ON, OFF", "binlog_format, STATEMENT, ROW"})
  void writesUnderStrictMySqlSettings(String variable, String value, String defaultValue)
      throws Exception {
    TestDatabase database = TestDatabase.create("MYSQL", folder);
    database.execute(
        "CREATE TABLE t (id INT PRIMARY KEY)\nSET GLOBAL %s = '%s'".formatted(variable, value));
    try {
      run(true, database, ROWS + LOAD);
      run(true, database, ROWS + "200\n" + UPSERT);
    } finally {
      database.execute("SET GLOBAL %s = '%s'".formatted(variable, defaultValue));
    }

    assertThat(database.query("SELECT COUNT(*) FROM t")).containsExactly("201");
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void aWrongPasswordIsReportedAndNotShown(String type) throws Exception {
    TestDatabase database = TestDatabase.create(type, folder);
    assertThat(run(false, database.as(database.user(), "open sesame"), ROWS + LOAD, "--check"))
        .contains("error DATABASE", "cannot connect on \"db\"")
        .doesNotContain("sesame");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"POSTGRESQL | SELECT nextval('s')", "MARIADB | SELECT nextval(s)"})
  void theToolsLetNoQueryWrite(String type, String query) throws Exception {
    TestDatabase database = TestDatabase.create(type, folder);
    database.execute("CREATE SEQUENCE s");
    String pipeline =
        "--- transform in: TableInput\n<connection>db</connection><sql>%s</sql>\n".formatted(query);
    run(true, database, pipeline, "--check");
    run(true, database, pipeline, "--explain");
    assertThat(run(false, database, pipeline, "--preview", "in")).containsPattern("(?i)read.only");
    run(true, database, pipeline);
    assertThat(database.query(query)).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, TIMESTAMPTZ, 2026-07-01 16:30:00+00",
    "MARIADB, STAMP, 2026-07-01 12:30:00.000000"
  })
  void timesAreThoseOfTheDriversZone(String type, String zoned, String stored) throws Exception {
    TestDatabase database = TestDatabase.create(type, folder);
    database.execute("CREATE TABLE t (born DATE, seen STAMP, zoned %s)".formatted(zoned));
    String times = "2026-07-01 00:00;2026-07-01 23:30;2026-07-01 12:30\n";
    String printed =
        runInNewYork(
                database,
                "--- read in: born Date yyyy-MM-dd HH:mm, seen Date yyyy-MM-dd HH:mm, zoned Date"
                    + " yyyy-MM-dd HH:mm\n"
                    + times
                    + LOAD)
            + runInNewYork(
                database,
"""
--- transform in: TableInput
<connection>db</connection><sql>SELECT * FROM t</sql>
""",
                "--preview",
                "in");
    assertThat(printed)
        .contains("2026/07/01 00:00:00", "2026/07/01 23:30:00", "2026/07/01 12:30:00");
    String inUtc = type.equals("POSTGRESQL") ? "(zoned AT TIME ZONE 'UTC') || '+00'" : "zoned";
    assertThat(
            database.query("SELECT born, " + inUtc + " FROM t WHERE seen = '2026-07-01 23:30:00'"))
        .containsExactly("2026-07-01;" + stored);
  }

  private static TestDatabase createAccount(TestDatabase owner, String... tables)
      throws SQLException {
    owner.execute(
        owner.type().equals("POSTGRESQL")
            ? "CREATE USER %s PASSWORD 'rows-only'\nREVOKE CREATE ON SCHEMA public FROM PUBLIC"
                .formatted(owner.name())
            : "CREATE USER %s IDENTIFIED BY 'rows-only'".formatted(owner.name()));
    for (String table : tables) {
      owner.execute(
          "GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %s".formatted(table, owner.name()));
    }
    return owner.as(owner.name(), "rows-only");
  }

  private String runInNewYork(TestDatabase database, String pipeline, String... options)
      throws Exception {
    return Shell.of(
            "java",
            "-Duser.timezone=America/New_York",
            "-cp",
            Shell.JAR + File.pathSeparator + TestDatabase.mariadbDriver(),
            "MainBeam")
        .with(TestDatabase.commandLine(database.project(pipeline, folder), "Local", options))
        .run(true);
  }

  private String run(boolean succeeds, TestDatabase database, String pipeline, String... options)
      throws IOException {
    return Terminal.run(
        succeeds, TestDatabase.commandLine(database.project(pipeline, folder), "Local", options));
  }
}
