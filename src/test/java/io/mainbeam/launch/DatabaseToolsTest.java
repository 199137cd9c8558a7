package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tools never write to a database, and say what they could not verify. */
class DatabaseToolsTest {
  private static final String PIPELINE =
      """
      --- transform once: ExecSql
      <connection>db</connection><sql>INSERT INTO t VALUES (100)</sql>
      --- transform in: TableInput
      <connection>db</connection><sql>SELECT id + 1 AS id FROM t</sql>
      --- transform each: ExecSql
      <connection>db</connection><sql>INSERT INTO t VALUES (?)</sql><execute_each_row>Y</execute_each_row>
      <arguments><argument><name>id</name></argument></arguments>
      --- transform upsert: InsertUpdate
      <connection>db</connection><lookup><table>t</table><key><field>id</field><name>id</name></key><value><name>id</name><rename>id</rename></value></lookup>
      --- transform update: Update
      <connection>db</connection><error_ignored>Y</error_ignored><ignore_flag_field>found</ignore_flag_field>
      <lookup><table>t</table><key><field>id</field><condition>&lt;</condition><name>id</name></key><value><name>id</name><rename>id</rename></value></lookup>
      --- transform delete: Delete
      <connection>db</connection><lookup><table>t</table><key><field>id</field><condition>&lt;</condition><name>id</name></key></lookup>
      --- transform versions: DimensionLookup
      <connection>db</connection><table>dim</table><update>Y</update><fields><key><name>id</name><lookup>id</lookup></key>
      <date><from>since</from><to>until</to></date><return><name>tk</name><version>version</version></return></fields>
      --- transform load: TableOutput
      <connection>db</connection><table>loaded</table><truncate>Y</truncate><ignore_errors>Y</ignore_errors>
      --- hops
      in -> each -> upsert -> update -> delete -> versions -> load
      """;
  private static final String EVERYTHING =
      "SELECT id FROM t UNION ALL SELECT tk FROM dim UNION ALL SELECT id FROM loaded";

  @TempDir Path folder;

  @Test
  void onlyARealRunWrites() throws IOException, SQLException {
    TestDatabase database = TestDatabase.create("H2", folder);
    database.execute(
        """
        CREATE TABLE t AS SELECT 1 AS id
        CREATE TABLE dim (tk INT, version INT, since STAMP, until STAMP, id INT)
        CREATE TABLE loaded AS SELECT 7 AS id, TRUE AS found, 0 AS tk
        """);
    CaseFile job = database.project(PIPELINE, folder);
    Path metadata = folder.resolve("metadata.json");
    Files.writeString(
        metadata,
        Files.readString(metadata)
            .replaceFirst(
                "\\{",
                """
                {"unit-test": [{"name": "smoke", "pipeline_filename": "pipeline.hpl"}],
                """));
    assertThat(run(true, job, "--check"))
        .contains("not verified: \"once\": only a real run tries its SQL");
    assertThat(run(true, job, "--explain"))
        .contains("Write commit of \"loaded\" on \"db\", truncated", "in lanes, at most 1");
    assertThat(run(true, job, "--preview", "load")).containsPattern("2 +Y +<null>");
    assertThat(run(true, job, "--preview", "once")).contains("All 1 row");
    assertThat(run(true, job, "--test")).contains("1 of 1 tests passed");
    assertThat(database.query(EVERYTHING)).containsExactly("1", "7");
    assertThat(database.workTables()).isEmpty();

    run(true, job);
    assertThat(database.query("SELECT id FROM loaded ORDER BY id")).containsExactly("2", "101");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "H2 | SELECT * FROM t; DELETE FROM t; COMMIT",
        "H2 | SELECT * FROM t; DROP TABLE t",
        "H2 | SELECT * FROM OLD TABLE (DELETE FROM t)",
        "DuckDB | COMMIT; DELETE FROM t; SELECT * FROM t"
      })
  void aPreviewedQueryCannotWriteOrCommit(String type, String sql)
      throws IOException, SQLException {
    TestDatabase database = TestDatabase.create(type, folder);
    database.execute("CREATE TABLE t AS SELECT 1 AS id");
    CaseFile job =
        database.project(
            "--- transform in: TableInput\n<connection>db</connection><sql>" + sql + "</sql>\n",
            folder);

    assertThat(run(false, job, "--preview", "in")).contains("NOT_SUPPORTED", "commit");
    assertThat(database.query("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void checkFindsAMissingColumn() throws IOException, SQLException {
    TestDatabase database = TestDatabase.create("H2", folder);
    database.execute("CREATE TABLE t (id INT)");
    CaseFile job =
        database.project(
"""
--- read in: key Integer
--- transform out: TableOutput
<connection>db</connection><table>t</table>
""",
            folder);
    assertThat(run(false, job, "--check"))
        .contains("has no column called \"key\"", "use one of \"ID\"");
  }

  @Test
  void withoutADatabaseCheckSaysWhatItCouldNotVerifyAndShowsNoSecret() throws IOException {
    int port;
    try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = unused.getLocalPort();
    }
    CaseFile job =
        new CaseFile(
            """
            --- transform in: TableInput
            <connection>db</connection><sql>SELECT 1</sql>
            --- read file: id Integer
            --- transform out: TableOutput
            <connection>db</connection><table>t</table>
            --- hops
            file -> out
            """,
            folder);
    Path metadata = folder.resolve("metadata.json");
    Files.writeString(
        metadata,
        Files.readString(metadata)
            .replaceFirst(
                "\\{",
                Matcher.quoteReplacement(
                    """
                    {"rdbms": [{"name": "db", "rdbms": {"POSTGRESQL": {"manualUrl": "jdbc:postgresql://127.0.0.1:${PORT}/x?password=sesame"}}}],
                    """)));
    assertThat(run(true, job, "--check", "-p", "PORT=" + port))
        .contains(
            "not verified: \"in\" and what follows it: cannot connect",
            "not verified: \"out\": cannot connect");
    assertThat(run(false, job, "-p", "PORT=" + port))
        .contains("UNREACHABLE")
        .doesNotContain("sesame");
    assertThat(run(false, job, "-p", "PORT=none"))
        .contains("cannot connect")
        .doesNotContain("sesame");
    assertThat(run(false, job)).contains("nothing sets the variable PORT").doesNotContain("sesame");
  }

  private static String run(boolean succeeds, CaseFile job, String... options) {
    return Terminal.run(succeeds, TestDatabase.commandLine(job, "Local", options));
  }
}
