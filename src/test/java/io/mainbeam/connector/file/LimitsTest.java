package io.mainbeam.connector.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.launch.CaseFile;
import io.mainbeam.launch.Launcher;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input past a reader's limit is refused, and a large file before any of it is held. */
class LimitsTest {
  private static final String FIELDS =
      "<fields><field><name>a</name><path>$..a</path><element_type>content</element_type></field></fields>";
  private static final String XML_FIELDS =
      "<loopxpath>/r</loopxpath><fields><field><name>a</name><xpath>/r</xpath></field></fields>";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"JsonInput, 128", "getXMLData, 128", "LoadFileInput, 256", "ExcelInput, 256"})
  void refusesAFileThatIsTooLargeToHold(String type, int megabytes) throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("in").toFile(), "rw")) {
      sparse.setLength(((long) megabytes << 20) + 1);
    }
    assertRefused(type, "passes the limit of %s MB".formatted(megabytes));
  }

  @ParameterizedTest
  @CsvSource({"JsonInput, [, ]", "JsonNormalizeInput, [, ]", "getXMLData, <r>, </r>"})
  void refusesDeepNesting(String type, String opening, String closing) throws IOException {
    Files.writeString(folder.resolve("in"), opening.repeat(501) + closing.repeat(501));
    assertRefused(type, "passes a limit");
  }

  @Test
  void refusesALongNumber() throws IOException {
    Files.writeString(folder.resolve("in"), "[" + "1".repeat(1001) + "]");
    assertRefused("JsonNormalizeInput", "1000 digits");
  }

  @Test
  void refusesEntitiesThatMultiply() throws IOException {
    String entities =
        IntStream.range(0, 9)
            .mapToObj(level ->
                "<!ENTITY e%s '%s'>".formatted(level + 1, "&e%s;".formatted(level).repeat(10)))
            .collect(joining());
    Files.writeString(
        folder.resolve("in"), "<!DOCTYPE r [<!ENTITY e0 'x'>" + entities + "]><r>&e9;</r>");
    assertRefused("getXMLData", "passes a limit");
  }

  private void assertRefused(String type, String message) throws IOException {
    String sections =
        "--- transform in: %s\n<file><name>${DIR}/in</name></file>%s\n--- expect out\n"
            .formatted(type, type.equals("getXMLData") ? XML_FIELDS : FIELDS);
    Launcher launcher = new CaseFile(sections, folder).launcher("Local");
    assertThatThrownBy(launcher::run)
        .isInstanceOf(MainBeamException.class)
        .hasMessageContaining(message);
  }
}
