package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class ToolsTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)> \"] --> x %%{init}";
  private static final String JOB =
      """
      --- read Rows: id Integer, amount String
      3;30
      1;x
      2;20
      --- transform Convert: SelectValues
      <fields><meta><name>amount</name><type>Integer</type><length>-2</length><precision>-2</precision></meta></fields>
      --- error-hop Convert -> bad
      --- transform Before: AnalyticQuery
      <fields><field><aggregate>last</aggregate><subject>id</subject><type>LAG</type><valuefield>1</valuefield></field></fields>
      --- transform Sort: SortRows
      <fields><field><name>id</name><ascending>Y</ascending></field></fields>
      --- expect good
      --- expect bad
      --- hops
      Rows -> Convert -> Before -> Sort -> good
      Convert -> bad
      """;

  @TempDir Path folder;

  private String run(boolean succeeds, String target, String engine, String... options) {
    return Terminal.run(
        succeeds,
        Stream.concat(
                Stream.of(
                    folder.resolve(target).toString(),
                    folder + "/metadata.json",
                    engine,
                    "-p",
                    "DIR=" + folder,
                    "-p",
                    "OUT=" + folder + "/out"),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve(file), Files.readString(folder.resolve(file)).replace(from, to));
  }

  @Test
  void checkGivesEachPipelineOfAFolderAVerdict() throws IOException {
    CaseFile job = new CaseFile(JOB, folder);
    String pipeline = Files.readString(folder.resolve("pipeline.hpl"));
    Files.createDirectory(folder.resolve("old"));
    Files.writeString(folder.resolve("old/plugin.hpl"), pipeline.replace("SortRows", "AcmeSort"));
    Files.writeString(folder.resolve("typo.hpl"), pipeline.replace("<subject>id", "<subject>di"));
    assertThat(run(true, "pipeline.hpl", "Spark", "--check")).startsWith("runs");
    assertThat(run(false, "", "Spark", "--check").replaceAll(" +", " "))
        .containsSubsequence(
            "not supported old/plugin.hpl",
            "\"AcmeSort\"",
            "runs pipeline.hpl",
            "needs a fix typo.hpl",
            "\"di\"",
            "1 AcmeSort",
            "Total: 3, runs: 1, needs a fix: 1, not supported: 1");
    assertThat(job.published()).isEmpty();
  }

  @Test
  void previewShowsRowsInTheirOrderAndWritesNothing() throws IOException {
    CaseFile job = new CaseFile(JOB, folder);
    assertThat(run(true, "pipeline.hpl", "Spark", "--preview", "sort"))
        .isEqualTo(
            """
                 id   amount     last
            Integer  Integer  Integer
            -------  -------  -------
                  2       20        3
                  3       30   <null>
            All 2 rows of "sort"
            """);
    assertThat(run(true, "pipeline.hpl", "Local", "--preview", "bad"))
        .contains("error_description", "SELECT001");
    assertThat(run(false, "pipeline.hpl", "Local", "--preview", "Srot"))
        .contains("\"Srot\"", "\"Sort\"");
    assertThat(job.published()).isEmpty();
  }

  @Test
  void previewStopsReadingOnceItHasItsRows() throws IOException {
    new CaseFile(JOB, folder);
    Files.writeString(folder.resolve("Rows.txt"), "7;1\n".repeat(50_000) + "not a number;1\n");
    assertThat(run(true, "pipeline.hpl", "Local", "--preview", "Before", "--rows", "5000"))
        .endsWith("The first 5000 rows of \"Before\"\n")
        .containsOnlyOnce("<null>");
    assertThat(run(false, "pipeline.hpl", "Local", "--preview", "Sort"))
        .contains("\"not a number\"");
  }

  @Test
  void markupInANameStaysText() throws IOException {
    new CaseFile(JOB, folder);
    edit("pipeline.hpl", ">Convert<", ">" + MARKUP.replace("<", "&lt;") + "<");
    assertThat(run(true, "pipeline.hpl", "Local", "--explain=mermaid").lines())
        .startsWith("flowchart TD")
        .anyMatch(line -> line.contains("#60;img src=x onerror=alert#40;1#41;#62; #34;#93;"))
        .allMatch(line ->
            line.matches(
                "flowchart TD|  n\\d+ (--|==)> n\\d+|  %% [^{}]*| "
                    + " n\\d+\\[\"<b>[^<>\"]*</b><br/>[^<>\"]*\"]"));
    run(true, "pipeline.hpl", "Direct", "--report", folder + "/report.html");
    assertThat(folder.resolve("report.html"))
        .content(UTF_8)
        .contains("&lt;img src=x", "1 rejected", "hop errors")
        .doesNotContain("<img");
  }

  @Test
  void theReportOfAFailedRunNamesTheCause() throws IOException {
    new CaseFile(JOB, folder);
    edit("Rows.txt", "3;", "three;");
    run(false, "pipeline.hpl", "Local", "--report", folder + "/report.html");
    assertThat(folder.resolve("report.html"))
        .content(UTF_8)
        .contains("Failed on Local", "&quot;three&quot;", "transform failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Direct"})
  void unitTestsShowTheRowsThatDiffer(String engine) throws Exception {
    CaseFile job = new CaseFile(JOB, folder);
    String fields =
        """
        [{"field_name": "n", "field_type": 5}, {"field_name": "v", "field_type": %s}]\
        """;
    String location =
        """
        [{"transform_name": "%s", "data_set_name": "%s", "field_order": [],
          "field_mappings": [{"transform_field": "id", "data_set_field": "n"}, {"transform_field": "amount", "data_set_field": "v"}]}]\
        """;
    String test =
        """
        {"name": "%s", "pipeline_filename": "./pipeline.hpl", "input_data_sets": %s, "golden_data_sets": %s, "trans_test_tweaks": [%s]}\
        """;
    String in = location.formatted("Rows", "in");
    String golden = location.formatted("good", "golden");
    edit(
        "metadata.json",
        "{\"file-definition\"",
        """
        {"dataset": [{"name": "in", "folder_name": "${DIR}", "base_filename": "in.csv", "dataset_fields": %s},
                     {"name": "golden", "folder_name": "${DIR}", "base_filename": "golden.csv", "dataset_fields": %s}],
         "unit-test": [%s, %s, %s], "file-definition"\
        """
            .formatted(
                fields.formatted(2),
                fields.formatted(5),
                test.formatted("sorted", in, golden, ""),
                test.formatted(
                    "<unsorted>",
                    in,
                    golden,
                    "{\"transformName\": \"Sort\", \"tweak\": \"BYPASS_TRANSFORM\"}"),
                test.formatted("broken", in, location.formatted("good", "none"), "")));
    Files.writeString(folder.resolve("in.csv"), "n,v\r\n9,\"90\"\r\n\r\n8\r\n7,bad\r\n");
    Files.writeString(folder.resolve("golden.csv"), "n,v\n8,\n9,90\n");
    assertThat(run(true, "pipeline.hpl", engine, "--test", "--only", "sorted"))
        .contains("1 of 1 tests passed");
    assertThat(run(false, "", engine, "--test", "--junit", folder + "/junit.xml"))
        .contains(
            "PASS  sorted",
            "FAIL  <unsorted>",
            "row 1 differs in \"id\", \"amount\"",
            "expected [8, <null>]",
            "got      [9, 90]",
            "ERROR broken");
    Document report =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("junit.xml").toFile());
    assertThat(
            Stream.of("testcase", "failure", "error")
                .map(tag -> report.getElementsByTagName(tag).getLength()))
        .containsExactly(3, 1, 1);
    assertThat(job.published()).isEmpty();
  }

  @Test
  void distributingIsRefusedWhereItsMeaningIsUnknown() throws IOException {
    new CaseFile(
        """
        --- transform Rows: RowGenerator
        <limit>3</limit>
        --- transform A: Dummy
        --- transform B: Dummy
        --- hops
        Rows -> A
        Rows -> B
        """,
        folder);
    assertThat(run(false, "pipeline.hpl", "Direct"))
        .contains("\"Rows\"", "--distribute=deal", "--distribute=copy");
    assertThat(run(true, "pipeline.hpl", "Local").replaceAll(" +", " ")).contains("A 2 2", "B 1 1");
    assertThat(run(true, "pipeline.hpl", "Direct", "--distribute=copy").replaceAll(" +", " "))
        .contains("A 3 3", "B 3 3");
  }
}
