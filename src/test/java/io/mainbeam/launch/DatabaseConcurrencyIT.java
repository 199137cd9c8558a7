package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Overlapping runs on one table. Run it under {@code scripts/databases run}. */
class DatabaseConcurrencyIT {
  private static final int RUN_COUNT = 3;
  private static final String ROWS =
      IntStream.range(0, 300)
          .mapToObj(id -> id + "\n")
          .collect(joining("", "--- read in: id Integer\n", ""));
  private static final List<String> WRITERS =
      List.of(
          """
          --- transform out: InsertUpdate
          <connection>db</connection><lookup><table>t</table><key><field>id</field><name>id</name></key><value><name>id</name></value></lookup>
          """,
          """
          --- transform out: TableOutput
          <connection>db</connection><table>t</table><truncate>Y</truncate>
          """,
          """
          --- transform out: DimensionLookup
          <connection>db</connection><table>t</table><update>Y</update><unknown_row_check_disabled>Y</unknown_row_check_disabled>
          <fields><key><name>id</name><lookup>id</lookup></key><date><from>since</from><to>expiry</to></date>
          <return><name>tk</name><version>version</version><creation_method>autoinc</creation_method></return></fields>
          """);

  @TempDir Path directory;

  @Test
  void aTransactionThatLosesItsConnectionIsRepeatedInFull() throws Exception {
    TestDatabase database = TestDatabase.create("POSTGRESQL", directory);
    database.execute("CREATE TABLE t (id INT)\nCREATE SEQUENCE calls");
    String pipeline =
        ROWS
            + WRITERS.get(0)
            + """
            --- transform disconnect: DBJoin
            <connection>db</connection>
            <sql>SELECT CASE WHEN nextval('calls') = 200 THEN pg_terminate_backend(pg_backend_pid()) END</sql>
            --- expect written
            """;
    CaseFile job = database.project(pipeline, directory);

    Terminal.run(true, TestDatabase.commandLine(job, "Local"));

    assertThat(database.query("SELECT COUNT(*), nextval('calls') FROM t"))
        .containsExactly("300;501");
    assertThat(job.written("written")).hasSize(300);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void concurrentRunsWriteEachKeyOnce(String type) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(RUN_COUNT);
    try {
      for (String writer : WRITERS) {
        TestDatabase database = TestDatabase.create(type, directory);
        database.execute(
            "CREATE TABLE t (tk SERIAL, version INT, since STAMP, expiry STAMP, id INT)");
        String[] arguments =
            TestDatabase.commandLine(database.project(ROWS + writer, directory), "Local");
        Callable<String> run = () -> Terminal.run(true, arguments);
        for (Future<String> output : threads.invokeAll(Collections.nCopies(RUN_COUNT, run))) {
          output.get();
        }

        assertThat(database.query("SELECT COUNT(*), COUNT(DISTINCT id) FROM t"))
            .as(writer)
            .containsExactly("300;300");
        assertThat(database.workTables()).isEmpty();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
