package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An absent optional input must not empty an existing output. */
class AbsentInputTest {
  private static final String OLD_ROWS = "town\nOban\n";
  private static final String TEXT_SETTINGS =
      "<separator>,</separator><fields><field><name>town</name></field></fields>\n";
  private static final String MISSING_FILE =
      "--- transform in: TextFileInput2\n<file><name>${DIR}/none.csv</name></file>" + TEXT_SETTINGS;
  private static final String JSON_SETTINGS =
      "<ignoreMissingPath>Y</ignoreMissingPath><fields><field><name>town</name><path>%s</path></field></fields>\n";
  private static final String JSON_IN_FIELD =
      "--- transform in: JsonInput\n"
          + "<IsInFields>Y</IsInFields><valueField>document</valueField><removeSourceField>Y</removeSourceField>"
          + JSON_SETTINGS.formatted("$.towns[*]");
  private static final String DOCUMENTS =
      """
      --- file in.json
      {"ports": [{"town": "Wick"}]}
      --- file in.xml
      <ports><port><town>Wick</town></port></ports>
      """;
  @TempDir Path directory;

  static Stream<Arguments> absentInputs() {
    return Stream.of(
        Arguments.of("Local", MISSING_FILE, "no file matches"),
        Arguments.of("Direct", readListedFiles("none.*"), "no file matches"),
        Arguments.of(
            "Direct",
            """
            --- read names: name String
            none.csv
            --- transform in: TextFileInput2
            <accept_filenames>Y</accept_filenames><accept_field>name</accept_field><error_ignored>Y</error_ignored><skip_bad_files>Y</skip_bad_files>
            """
                + TEXT_SETTINGS,
            "its rows name no existing file"),
        Arguments.of("Local", readJson("$.harbours[*].town"), "its path matches nothing"),
        Arguments.of("Local", readJson("$..harbour"), "its path matches nothing"),
        Arguments.of(
            "Local",
            "--- read rows: document String\n{}\n" + JSON_IN_FIELD,
            "its path matches nothing"),
        Arguments.of("Direct", readXml("/ports/harbour"), "its path matches nothing"),
        Arguments.of(
            "Local",
            MISSING_FILE
                + """
                --- read known: name String
                Wick
                --- transform lookup: StreamLookup
                <from>known</from><lookup><key><name>town</name><field>name</field></key></lookup>
                --- hops
                in -> lookup -> out
                known -> lookup
                """,
            "no file matches"));
  }

  static Stream<String> presentInputs() {
    return Stream.of(
        readJson("$.ports[*].town"),
        readXml("/ports/port"),
        readListedFiles("in.xml"),
        "--- read rows: document String\n" + JSON_IN_FIELD,
        MISSING_FILE + "--- read other: town String\nWick\n--- hops\nin -> out\nother -> out\n");
  }

  @ParameterizedTest
  @MethodSource("absentInputs")
  void failsOnlyIfItWouldReplaceRows(String engine, String input, String problem)
      throws IOException {
    CaseFile job = createJob(input, "");
    Path result = directory.resolve("result.csv");
    assertThat(Terminal.run(true, job.toArguments("Local"))).contains(problem);
    Files.writeString(result, OLD_ROWS);
    assertThat(Terminal.run(false, job.toArguments(engine)))
        .contains(problem, "--allow-empty-input");
    assertThat(result).hasContent(OLD_ROWS);
    Terminal.run(true, job.toArguments("Local", "--allow-empty-input"));
    assertThat(result).content().doesNotContain("Oban");
  }

  @ParameterizedTest
  @MethodSource("presentInputs")
  void replacesRowsIfAnInputIsPresent(String input) throws IOException {
    CaseFile job = createJob(input, "");
    Path result = Files.writeString(directory.resolve("result.csv"), OLD_ROWS);
    Terminal.run(true, job.toArguments("Local"));
    assertThat(result).content().doesNotContain("Oban");
  }

  @Test
  void exemptsAnOutputThatAppendsOrHasOnlyAHeader() throws IOException {
    Path result = Files.writeString(directory.resolve("result.csv"), "town\n");
    createJob(MISSING_FILE, "").launcher("Local").run();
    Files.writeString(result, OLD_ROWS);
    createJob(MISSING_FILE, "<append>Y</append>").launcher("Local").run();
    assertThat(result).hasContent(OLD_ROWS);
  }

  @Test
  void exemptsAnErrorHopsOutput() throws IOException {
    Path result = Files.writeString(directory.resolve("result.csv"), OLD_ROWS);
    createJob(readXml("/ports/harbour") + "--- error-hop in -> out\n", "").launcher("Local").run();
    assertThat(result).content().doesNotContain("Oban");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<return_keys>Y</return_keys><return_field>id</return_field>"})
  void keepsTheRowsOfATable(String settings) throws Exception {
    String url = "jdbc:h2:" + directory.resolve("db");
    CaseFile job =
        new CaseFile(
            DOCUMENTS
                + readXml("/ports/harbour")
                + "--- transform out: TableOutput\n"
                + "<connection>db</connection><table>t</table><truncate>Y</truncate>"
                + settings,
            directory);
    Files.writeString(
        directory.resolve("metadata.json"),
        """
        {"pipeline-run-configuration": [{"name": "Local", "engineRunConfiguration": {"Local": {}}}],
         "rdbms": [{"name": "db", "rdbms": {"H2": {"manualUrl": "%s"}}}]}
        """
            .formatted(url));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t (id INT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, town VARCHAR)");
      Terminal.run(true, job.toArguments("Local"));
      statement.execute("INSERT INTO t (town) VALUES ('Oban')");
      assertThat(Terminal.run(false, job.toArguments("Local"))).contains("its input is absent");
      assertThat(statement.executeQuery("SELECT * FROM t").next()).isTrue();
      job.launcher("Local").withEmptyInputAllowed().run();
      assertThat(statement.executeQuery("SELECT * FROM t").next()).isFalse();
    }
  }

  private CaseFile createJob(String input, String fileSettings) throws IOException {
    String output =
        """
        --- transform out: TextFileOutput
        <separator>,</separator><header>Y</header><format>UNIX</format><file><name>${DIR}/result</name><extention>csv</extention>%s</file>
        """
            .formatted(fileSettings);
    return new CaseFile(DOCUMENTS + input + output, directory);
  }

  private static String readJson(String path) {
    return "--- transform in: JsonInput\n<file><name>${DIR}/in.json</name></file>"
        + JSON_SETTINGS.formatted(path);
  }

  private static String readXml(String loopPath) {
    return """
    --- transform in: getXMLData
    <file><name>${DIR}/in.xml</name></file><loopxpath>%s</loopxpath><fields><field><name>town</name><xpath>town</xpath></field></fields>
    """
        .formatted(loopPath);
  }

  private static String readListedFiles(String mask) {
    return """
    --- transform list: GetFileNames
    <file><name>${DIR}</name><filemask>%s</filemask></file>
    --- transform in: TextFileInput2
    <accept_filenames>Y</accept_filenames><accept_field>filename</accept_field>
    """
            .formatted(mask)
        + TEXT_SETTINGS;
  }
}
