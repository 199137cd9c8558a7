package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What file outputs do to the files that exist before a run. */
class FileOutputsTest {
  private static final String NAMED =
      """
      --- transform %1$s: TextFileOutput
      <header>Y</header><format>UNIX</format><file><name>${OUT}/%2$s</name></file>
      """;
  private static final String NAMED_BY_FIELD =
      """
      --- transform byField: TextFileOutput
      <fileNameInField>Y</fileNameInField><fileNameField>name</fileNameField>
      """;
  private static final String NUMBERED =
      """
      --- transform text: TextFileOutput
      <file><name>${OUT}/rows</name><extention>txt</extention><splitevery>1</splitevery></file>
      --- transform parquet: ParquetFileOutput
      <filename_base>${OUT}/rows</filename_base><filename_include_split>Y</filename_include_split><filename_split_size>1</filename_split_size>
      --- transform single: ParquetFileOutput
      <filename_base>${OUT}/single</filename_base>
      """;
  private static final String OPTIONAL_INPUT =
      """
      --- transform optional: TextFileInput2
      <file><name>${DIR}/absent</name></file><separator>,</separator><fields><field><name>name</name></field></fields>
      """;

  @TempDir Path directory;
  private Path out;

  @BeforeEach
  void createOutputDirectory() throws IOException {
    out = Files.createDirectory(directory.resolve("out"));
  }

  private Launcher createLauncher(String names, String transforms, String engine)
      throws IOException {
    return new CaseFile("--- read rows: name String\n" + names + transforms, directory)
        .launcher(engine);
  }

  @Test
  void aSmallerResultDeletesTheEarlierPartsOnly() throws IOException {
    Files.writeString(out.resolve("rows_2024.txt"), "unrelated");
    createLauncher("a\nb\nc\n", NUMBERED, "Local").run();
    assertThat(out.toFile().list()).hasSize(8);
    createLauncher("a\n", NUMBERED, "Local").run();
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            "rows_2024.txt", "rows_0.txt", "rows-0001.parquet", "single.parquet");
    createLauncher("", NUMBERED, "Local").run();
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("rows_2024.txt", "rows_0.txt");
  }

  @Test
  void invalidAndConflictingTargetsFailBeforeLaunch() throws IOException {
    Files.createSymbolicLink(out.resolve("link"), out);
    String first = NAMED.formatted("first", "a");
    assertThatThrownBy(
            createLauncher("", first + NAMED.formatted("second", "link/a"), "Local")::explain)
        .hasMessageContaining("\"first\" also writes");
    assertThatThrownBy(
            createLauncher("", NAMED.formatted("long", "new/" + "n".repeat(300)), "Local")::explain)
        .hasMessageContaining("File name too long");
    assertThatThrownBy(createLauncher("", NAMED.formatted("directory", "link"), "Local")::explain)
        .hasMessageContaining("it is a directory");
    assertThatThrownBy(
            createLauncher("", NAMED.formatted("input", "../rows.txt"), "Local")::explain)
        .hasMessageContaining("would replace a file that the job reads");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Direct"})
  void aNameFromARowCannotBeAnotherOutputsAndLeavesNothing(String engine) throws IOException {
    String transforms = NAMED.formatted("first", "a") + NAMED_BY_FIELD;
    assertThatThrownBy(createLauncher("${OUT}/0/b\n${OUT}/0/../a\n", transforms, engine)::run)
        .hasMessageContainingAll("\"byField\"", "\"first\" also writes");
    try (Stream<Path> paths = Files.walk(out)) {
      assertThat(paths.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Direct"})
  void anInputThatARowNamesIsNotReplaced(String engine) throws IOException {
    Path input = Files.writeString(out.resolve("a"), "input\n");
    String read =
        """
        --- transform named: CSVInput
        <filename_field>name</filename_field><separator>,</separator><fields><field><name>text</name></field></fields>
        """;
    assertThatThrownBy(
            createLauncher(input + "\n", read + NAMED.formatted("write", "a"), engine)::run)
        .hasMessageContaining("would replace a file that the job reads");
    assertThat(input).hasContent("input");
  }

  @Test
  void anAbsentInputReplacesAHeaderButNoRows() throws IOException {
    Launcher launcher =
        new CaseFile(OPTIONAL_INPUT + NAMED.formatted("write", "a"), directory).launcher("Local");
    launcher.run();
    launcher.run();
    Files.writeString(out.resolve("a"), "name\nrow\n");
    assertThatThrownBy(launcher::run).hasMessageContaining("--allow-empty-input");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--- read in ${OUT}/a*: name String\n",
        "--- read in ${DIR}/**: name String\n",
        """
        --- transform in: CSVInput
        <filename>${OUT}/a</filename><separator>,</separator><fields><field><name>name</name></field></fields>
        """,
        """
        --- transform in: GetFileNames
        <file><name>${OUT}</name><filemask>a</filemask></file>
        """
      })
  void aMarkerRejectsOnlyTheReadersOfItsFiles(String reader) throws IOException {
    Files.writeString(out.resolve("a"), "row\n");
    Path marker = out.resolve("_MAINBEAM_INCOMPLETE_run.1");
    String document = "{\"version\": %s, \"runId\": \"run\", \"changes\": [{\"name\": \"%s\"}]}";
    Launcher launcher = new CaseFile(reader, directory).launcher("Local");
    Files.writeString(marker, document.formatted(1, "a"));
    assertThatThrownBy(launcher::explain).hasMessageContainingAll("BAD_STATE", marker.toString());
    Files.writeString(marker, document.formatted(2, "a"));
    assertThatThrownBy(launcher::explain).hasMessageContaining("format version \"2\"");
    if (!reader.contains("**")) {
      Files.writeString(marker, document.formatted(1, "b"));
      assertThat(launcher.explain()).isNotEmpty();
    }
  }
}
