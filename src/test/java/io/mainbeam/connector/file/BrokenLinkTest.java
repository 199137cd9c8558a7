package io.mainbeam.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.launch.CaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A link that leads nowhere is listed without a size, and is never read as an empty file. */
class BrokenLinkTest {
  private static final String FOLDER = "<file><name>${DIR}/in</name><filemask>.*</filemask></file>";

  @TempDir Path folder;

  @BeforeEach
  void link() throws IOException {
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("in")).resolve("gone.txt"), folder.resolve("nothing"));
  }

  @Test
  void isListedWithoutSizeOrTime() throws IOException {
    String sections =
        """
        --- transform names: GetFileNames
        %s
        --- transform some: SelectValues
        <fields><field><name>short_filename</name></field><field><name>size</name></field><field><name>lastmodifiedtime</name></field></fields>
        --- transform file: TextFileOutput
        <separator>;</separator><file><name>${DIR}/names.txt</name></file>
        """
            .formatted(FOLDER);

    new CaseFile(sections, folder).launcher("Local").run();

    assertThat(Files.readString(folder.resolve("names.txt")))
        .isEqualToIgnoringWhitespace("gone.txt;;");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TextFileInput2", "LoadFileInput", "JsonInput"})
  void failsItsReader(String type) throws IOException {
    String sections =
        """
        --- transform in: %s
        %s<file_type>CSV</file_type><separator>;</separator><IsIgnoreEmptyFile>Y</IsIgnoreEmptyFile>
        <fields><field><name>a</name><path>$.a</path></field></fields>
        --- expect out
        """
            .formatted(type, FOLDER);

    assertThatThrownBy(new CaseFile(sections, folder).launcher("Local")::run)
        .hasMessageContainingAll("cannot read", "gone.txt");
  }
}
