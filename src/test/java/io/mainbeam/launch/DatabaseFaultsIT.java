package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Loads databases from Spark and Flink while things break. Run it under {@code scripts/clusters run
 * scripts/databases run}.
 */
class DatabaseFaultsIT {
  /** Three blocks and a little, so that some are applied before the last row is reached. */
  private static final int ROWS = 6200;

  private static final String PADDING = "x".repeat(100);
  private static final String TABLES =
      """
      CREATE TABLE latest (k INT PRIMARY KEY, id INT)
      CREATE TABLE other (k INT)
      CREATE TABLE dim (tk SERIAL, version INT, valid_from STAMP, valid_to STAMP, k INT, era INT)
      CREATE INDEX dim_k ON dim (k)
      CREATE TABLE counter (gate INT PRIMARY KEY, n INT)
      INSERT INTO counter VALUES (0, 0), (1, 0)
      CREATE TABLE loaded (id INT, padding TEXT)
      INSERT INTO loaded VALUES (-1, 'old')
      """;
  private static final String PIPELINE =
      """
      --- transform upsert: InsertUpdate
      <connection>db</connection><lookup><table>latest</table><key><field>k</field><name>k</name></key>
      <value><name>k</name><rename>k</rename></value><value><name>id</name><rename>id</rename><update>Y</update></value></lookup>
      --- transform versions: DimensionLookup
      <connection>db</connection><table>dim</table><update>Y</update><fields><key><name>k</name><lookup>k</lookup></key>
      <date><from>valid_from</from><to>valid_to</to></date><field><name>era</name><lookup>era</lookup><update>Insert</update></field>
      <return><name>tk</name><version>version</version><creation_method>autoinc</creation_method></return></fields>
      --- transform count: ExecSql
      <connection>db</connection><sql>UPDATE counter SET n = n + 1 WHERE gate = ?</sql><execute_each_row>Y</execute_each_row>
      <arguments><argument><name>gate</name></argument></arguments>
      --- transform load: TableOutput
      <connection>db</connection><table>loaded</table><truncate>Y</truncate><specify_fields>Y</specify_fields><fields>
      <field><column_name>id</column_name><stream_name>id</stream_name></field>
      <field><column_name>padding</column_name><stream_name>padding</stream_name></field></fields>
      """;

  private static final String STAGED_LOAD =
      PIPELINE.substring(PIPELINE.indexOf("--- transform load"));

  /** Something that goes wrong while a job waits at its last row. */
  private interface Fault {
    void strike() throws Exception;
  }

  @TempDir Path folder;

  @Test
  void sparkLosesAnExecutor() throws Exception {
    String mark = "-Dmainbeam.test=" + folder.getFileName();
    TestDatabase database = loading("POSTGRESQL");
    String output =
        run(
            database,
            Shell.submit("Spark", "--conf", "spark.executor.extraJavaOptions=" + mark),
            "Spark",
            true,
            () -> {
              List<ProcessHandle> executors =
                  ProcessHandle.allProcesses()
                      .filter(process -> isExecutor(process, mark))
                      .toList();
              assertThat(executors).hasSize(1);
              executors.get(0).destroyForcibly();
            });
    assertThat(output).contains("Lost executor");
    assertLoadedOnce(database);
  }

  @Test
  void flinkLosesATaskManager() throws Exception {
    OwnFlink flink =
        new OwnFlink(
            40,
            "heartbeat.interval=1000",
            "heartbeat.timeout=15000",
            "restart-strategy.type=fixed-delay",
            "restart-strategy.fixed-delay.attempts=20");
    TestDatabase database = loading("MARIADB");
    Shell worker = flink.worker();
    List<Shell.Running> daemons = new ArrayList<>(List.of(flink.manager().start(), worker.start()));
    try {
      Shell.until("Flink is up", () -> daemons.get(1).output().contains("Successful registration"));
      Shell submit =
          flink.client(
              "run",
              "-C",
              "file://" + TestDatabase.mariadbDriver(),
              "--class",
              "MainBeam",
              Shell.JAR);
      run(
          database,
          submit,
          "Flink",
          true,
          () -> {
            daemons.remove(1).close();
            daemons.add(worker.start());
          });
      assertThat(daemons.get(0).output()).contains("RESTARTING");
    } finally {
      for (Shell.Running daemon : daemons) {
        daemon.close();
      }
    }
    assertLoadedOnce(database);
  }

  @Test
  void mariadbCrashesUnderSpark() throws Exception {
    TestDatabase database = loading("MARIADB");
    run(
        database,
        Shell.submit("Spark", "--jars", TestDatabase.mariadbDriver()),
        "Spark",
        true,
        () -> Shell.of("scripts/databases", "crash", "mariadb").run(true));
    assertLoadedOnce(database);
  }

  @Test
  void postgresqlRestartsUnderFlink() throws Exception {
    TestDatabase database = loading("POSTGRESQL");
    run(
        database,
        Shell.submit("Flink"),
        "Flink",
        true,
        () -> Shell.of("scripts/databases", "restart", "postgresql").run(true));
    assertLoadedOnce(database);
  }

  @Test
  void aCrashThatLosesStagedRowsFailsTheRun() throws Exception {
    TestDatabase database = loading("POSTGRESQL");
    // The script runs first in the transaction, so the gate holds the job with all rows staged.
    String pipeline =
        STAGED_LOAD
            + """
            --- transform once: ExecSql
            <connection>db</connection><sql>UPDATE counter SET n = 1 WHERE gate = 1</sql>
            --- hops
            in -> load
            """;
    assertThat(
            run(
                database,
                pipeline,
                Shell.submit("Flink"),
                "Flink",
                false,
                () -> Shell.of("scripts/databases", "crash", "postgresql").run(true)))
        .contains("lost rows that were waiting to be published");
    assertThat(database.query("SELECT * FROM loaded")).containsExactly("-1;old");
    assertThat(database.workTables()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Spark, MARIADB, --jars, ''", "Flink, POSTGRESQL, -C, file://"})
  void rejectsPastTheLimitLeaveTheTableAsItWas(
      String engine, String type, String option, String scheme) throws Exception {
    TestDatabase database = TestDatabase.create(type, folder);
    database.execute(
        """
        CREATE TABLE source (id INT)
        INSERT INTO source VALUES (1), (2), (2), (3), (3), (4)
        CREATE TABLE target (id INT PRIMARY KEY)
        INSERT INTO target VALUES (0)
        """);
    CaseFile job =
        database.project(
            """
            --- transform in: TableInput
            <connection>db</connection><sql>SELECT id FROM source -- mainbeam: split by id</sql>
            --- transform out: TableOutput
            <connection>db</connection><table>target</table><truncate>Y</truncate>
            --- expect bad
            --- error-hop out -> bad
            <max_errors>${MOST}</max_errors><codes_valuename>code</codes_valuename>
            """,
            folder);
    assertThat(
            with(Shell.submit(engine, option, scheme + TestDatabase.mariadbDriver()), job, engine)
                .with("-p", "MOST=1")
                .run(false))
        .contains("more than 1 rows were rejected")
        .doesNotContain(database.password());
    assertThat(database.query("SELECT * FROM target")).containsExactly("0");

    with(Shell.submit(engine, option, scheme + TestDatabase.mariadbDriver()), job, engine)
        .with("-p", "MOST=2")
        .run(true);
    assertThat(database.query("SELECT * FROM target ORDER BY id"))
        .containsExactly("1", "2", "3", "4");
    assertThat(job.written("bad")).containsExactlyInAnyOrder("2;TOP001", "3;TOP001");
    assertThat(database.workTables()).isEmpty();
  }

  @Test
  void theNextRunDropsAKilledLaunchersWorkTablesButNotARunningOnes() throws Exception {
    TestDatabase database = loading("POSTGRESQL");
    String[] next =
        TestDatabase.commandLine(
            database.project(
                """
                --- read in: k Integer
                --- transform out: TableOutput
                <connection>db</connection><table>other</table>
                """,
                folder.resolve("next")),
            "Local");
    CaseFile job = database.project(rows() + PIPELINE, folder);
    try (Connection gate = database.connect();
        Statement lock = gate.createStatement()) {
      gate.setAutoCommit(false);
      lock.execute("UPDATE counter SET n = 0 WHERE gate = 1");
      try (Shell.Running running = with(Shell.submit("Local"), job, "Local").start()) {
        Shell.until(
            "the job waits", () -> !running.process().isAlive() || isWaitingForLock(database));
        List<String> inUse = database.workTables();
        Terminal.run(true, next);
        assertThat(database.workTables()).as(running.output()).isNotEmpty().containsAll(inUse);
      }
    }
    assertThat(database.workTables()).isNotEmpty();
    Terminal.run(true, next);
    assertThat(database.workTables()).isEmpty();
  }

  @Test
  void aMissingDriverIsNamed() throws Exception {
    CaseFile job = loading("MARIADB").project(rows() + PIPELINE, folder);
    assertThat(with(Shell.submit("Local"), job, "Local").run(false))
        .contains("org.mariadb.jdbc.Driver is not on the class path", "--jars");
  }

  private TestDatabase loading(String type) throws SQLException {
    TestDatabase database = TestDatabase.create(type, folder);
    database.execute(TABLES);
    return database;
  }

  private static String rows() {
    return IntStream.rangeClosed(1, ROWS)
        .mapToObj(id -> "%s;%s;%s;%s;%s\n".formatted(id, id % 100, id / 2100, id / ROWS, PADDING))
        .collect(
            joining(
                "",
                "--- read in: id Integer, k Integer, era Integer, gate Integer, padding String\n",
                ""));
  }

  private String run(
      TestDatabase database, Shell submit, String engine, boolean succeeds, Fault fault)
      throws Exception {
    return run(database, PIPELINE, submit, engine, succeeds, fault);
  }

  /** A lock holds the job in its transaction, after it has applied most rows. */
  private String run(
      TestDatabase database,
      String pipeline,
      Shell submit,
      String engine,
      boolean succeeds,
      Fault fault)
      throws Exception {
    CaseFile job = database.project(rows() + pipeline, folder);
    try (Connection gate = database.connect();
        Statement lock = gate.createStatement()) {
      gate.setAutoCommit(false);
      lock.execute("UPDATE counter SET n = 0 WHERE gate = 1");
      try (Shell.Running running = with(submit, job, engine).start()) {
        Shell.until(
            "the job waits", () -> !running.process().isAlive() || isWaitingForLock(database));
        assertThat(running.process().isAlive()).as(running.output()).isTrue();
        assertThat(database.query("SELECT * FROM loaded")).containsExactly("-1;old");
        assertThat(database.query("SELECT * FROM latest")).isEmpty();
        fault.strike();
        gate.abort(Runnable::run);
        String output = running.await(succeeds);
        assertThat(output).doesNotContain(database.password());
        return output;
      }
    }
  }

  private static boolean isWaitingForLock(TestDatabase database) throws SQLException {
    return !database
        .query(
            database.type().equals("POSTGRESQL")
                ? "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname ="
                    + " current_database()"
                : "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE"
                    + " 'UPDATE counter%' AND time >= 1")
        .isEmpty();
  }

  private static void assertLoadedOnce(TestDatabase database) throws SQLException {
    assertThat(
            database.query(
                "SELECT COUNT(*), COUNT(DISTINCT id), MIN(id), MIN(LENGTH(padding)) FROM loaded"))
        .containsExactly("6200;6200;1;100");
    assertThat(database.query("SELECT n FROM counter ORDER BY gate")).containsExactly("6199", "1");
    assertThat(database.query("SELECT COUNT(*), MIN(id) FROM latest")).containsExactly("100;6101");
    assertThat(
            database.query(
                "SELECT version, era, COUNT(*) FROM dim WHERE k >= 0 GROUP BY version, era ORDER BY"
                    + " version"))
        .containsExactly("1;0;100", "2;1;100", "3;2;100");
    assertThat(database.workTables()).isEmpty();
  }

  private static Shell with(Shell submit, CaseFile job, String engine) {
    return submit.with(TestDatabase.commandLine(job, engine));
  }

  private static boolean isExecutor(ProcessHandle process, String mark) {
    List<String> arguments = List.of(process.info().arguments().orElse(new String[0]));
    return arguments.contains(mark)
        && arguments.contains("org.apache.spark.executor.CoarseGrainedExecutorBackend");
  }
}
