package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.StorageContract;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A run that inserts into a table, and that appends to, replaces, creates and deletes files in two
 * directories below {@code root}.
 */
record CommitScenario(FileStore files, String root, TestDatabase database) {
  static final List<String> DIRECTORIES = List.of("a", "b");

  static final State OLD =
      new State(
          Map.of(
              "a/log.txt", "0\n",
              "a/shard-00000-of-00002.txt", "0\n",
              "b/split_0.txt", "0\n",
              "b/split_1.txt", "0\n"),
          List.of("0"),
          false);
  static final State NEW =
      new State(
          Map.of(
              "a/log.txt", "0\n1\n",
              "a/shard-00000-of-00001.txt", "1\n",
              "b/split_0.txt", "1\n"),
          List.of("0", "1"),
          false);

  private static final String PIPELINE =
      """
      --- read rows: id Integer 0
      1
      --- transform log: TextFileOutput
      <format>UNIX</format><file><name>${OUT}/a/log.txt</name><append>Y</append></file>
      --- transform shards: BeamOutput
      <output_location>${OUT}/a</output_location><file_prefix>shard</file_prefix><file_suffix>.txt</file_suffix>
      --- transform split: TextFileOutput
      <format>UNIX</format><file><name>${OUT}/b/split</name><extention>txt</extention><splitevery>5</splitevery></file>
      --- transform load: TableOutput
      <connection>db</connection><table>loaded</table>
      --- hops
      rows -> log
      rows -> shards
      rows -> split
      rows -> load
      """;

  /** What another program sees: the files' contents by relative path, and the table's rows. */
  record State(Map<String, String> files, List<String> rows, boolean hasMarker) {}

  CaseFile createJob(Path directory) throws IOException {
    CaseFile job = database.project(PIPELINE, directory);
    job.variables.put("OUT", root);
    return job;
  }

  void writeOldState() throws SQLException {
    OLD.files().forEach((name, text) -> files.write(root + "/" + name, text));
    database.execute(
        """
        CREATE TABLE IF NOT EXISTS loaded (id INT)
        DELETE FROM loaded
        INSERT INTO loaded VALUES (0)
        """);
  }

  State readState() throws IOException, SQLException {
    Map<String, String> contents = new TreeMap<>();
    boolean hasMarker = false;
    for (String directory : DIRECTORIES) {
      for (FileInfo file : files.list(root + "/" + directory, "")) {
        if (file.name().startsWith("_")) {
          hasMarker = true;
        } else if (file.name().endsWith(".txt")) {
          contents.put(directory + "/" + file.name(), StorageContract.read(files, file.path(), 0));
        }
      }
    }
    return new State(contents, database.query("SELECT id FROM loaded ORDER BY id"), hasMarker);
  }

  static void assertOldNewOrMarked(State state, String description) {
    if (!state.hasMarker()) {
      assertThat(state).as(description).isIn(OLD, NEW);
    }
  }
}
