package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded properties of Insert / update, Update and Delete, on any database. */
final class KeyedWrites {
  /** Blocks this small are applied row by row. */
  private static final Tuning ROW_BY_ROW =
      new Tuning(3, 1 << 20, 64 << 20, 48 << 20, 64 << 20, true);

  private static final List<String> PREFIXES = List.of("k", "K", "k", "k-", "0k");

  private KeyedWrites() {}

  /** Repeated, null and nearly equal keys must give the same table in batches as row by row. */
  static void assertBatchesMatchRows(String type, Path directory) throws IOException, SQLException {
    List<TestDatabase> databases =
        List.of(TestDatabase.create(type, directory), TestDatabase.create(type, directory));
    String text = type.equals("H2") ? "VARCHAR_IGNORECASE" : "VARCHAR";
    for (TestDatabase database : databases) {
      database.execute(
          "CREATE TABLE t (id INT, code %s(9), born DATE, created INT, n INT)".formatted(text));
    }
    Random random = new Random(15);
    for (String keys : List.of("id", "code", "id,born")) {
      for (String transform : List.of("InsertUpdate", "Update", "Delete")) {
        String pipeline =
            createRows(random, transform.equals("Delete") ? 20 : 80)
                + """
                --- transform out: %s
                <connection>db</connection><error_ignored>Y</error_ignored><lookup><table>t</table>%s
                <value><name>id</name></value><value><name>code</name></value><value><name>born</name></value>
                <value><name>created</name><rename>n</rename></value><value><name>n</name><update>Y</update></value></lookup>
                """
                    .formatted(
                        transform,
                        Stream.of(keys.split(",", -1))
                            .map(key ->
                                "<key><field>" + key + "</field><name>" + key + "</name></key>")
                            .collect(joining()));
        assertThat(runPipeline(databases.get(0), pipeline, Tuning.DEFAULT, directory))
            .as("%s by %s", transform, keys)
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(
                runPipeline(databases.get(1), pipeline, ROW_BY_ROW, directory));
      }
    }
  }

  /** A lookup shares the transaction's connection with a result that is larger than one fetch. */
  static void assertLookupInterleavesWithQuery(String type, Path directory)
      throws IOException, SQLException {
    TestDatabase database = TestDatabase.create(type, directory);
    database.execute(
        "CREATE TABLE digits (n INT)\n"
            + "CREATE TABLE t (id INT, code INT, born INT, created INT, n INT)");
    String pipeline =
        """
        --- transform once: ExecSql
        <connection>db</connection><sql>INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)</sql>
        --- transform in: TableInput
        <connection>db</connection><sql>SELECT a.n AS id FROM digits a, digits b, digits c, digits d</sql>
        --- transform find: DBLookup
        <connection>db</connection><cache>Y</cache>
        <lookup><table>digits</table><key><field>n</field><name>id</name></key><value><name>n</name></value></lookup>
        --- transform out: TableOutput
        <connection>db</connection><table>t</table>
        --- hops
        in -> find -> out
        """;
    runPipeline(database, pipeline, Tuning.DEFAULT, directory);

    assertThat(database.query("SELECT COUNT(*) FROM t WHERE id = n")).containsExactly("10000");
  }

  private static String createRows(Random random, int rowCount) {
    StringBuilder rows =
        new StringBuilder(
            "--- read in: id Integer, code String, born Date yyyy-MM-dd, n Integer\n");
    for (int row = 0; row < rowCount; row++) {
      rows.append(
          "%s;%s;2020-01-0%s;%s\n"
              .formatted(
                  random.nextInt(25) == 0 ? "" : random.nextInt(90),
                  PREFIXES.get(random.nextInt(PREFIXES.size())) + random.nextInt(60),
                  1 + random.nextInt(2),
                  random.nextInt(1_000_000)));
    }
    return rows.toString();
  }

  private static List<String> runPipeline(
      TestDatabase database, String pipeline, Tuning tuning, Path directory)
      throws IOException, SQLException {
    CaseFile job = database.project(pipeline, Files.createTempDirectory(directory, "job"));
    new Launcher(job.request("Local", tuning), line -> {}).run();
    return database.query("SELECT * FROM t");
  }
}
