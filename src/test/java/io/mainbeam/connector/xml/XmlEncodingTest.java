package io.mainbeam.connector.xml;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.Collected;
import io.mainbeam.connector.file.DocumentFile;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlEncodingTest {
  @ParameterizedTest
  @CsvSource({
    "UTF-8, false, '', UTF-8",
    "windows-1252, false, '', windows-1252",
    "windows-1252, false, UTF-8, windows-1252",
    "windows-1252, false, windows-1252, UTF-8",
    "UTF-8, false, ISO-8859-1, UTF-8",
    "UTF-8, false, UTF-16, UTF-8",
    "UTF-8, true, ISO-8859-1, UTF-8",
    "UTF-8, true, '', windows-1252",
    "UTF-8, false, '', UTF-16",
    "UTF-16LE, true, UTF-16, UTF-8",
    "UTF-16LE, true, UTF-16, UTF-16",
    "UTF-16LE, false, UTF-16LE, ISO-8859-1"
  })
  void decodesTheText(
      String actual, boolean hasBom, String declared, String setting, @TempDir Path directory)
      throws Exception {
    String expected = "x".repeat(10_000) + "€";
    Path path = directory.resolve("in.xml");
    Files.writeString(
        path,
        (hasBom ? "\uFEFF" : "")
            + (declared.isEmpty() ? "" : "<?xml version='1.0' encoding='" + declared + "'?>")
            + "<r>"
            + expected
            + "</r>",
        Charset.forName(actual));
    DocumentFile file =
        new DocumentFile(Collected.FILES, Collected.FILES.find(path.toString()).orElseThrow());
    try (InputStream bytes = new BufferedInputStream(file.open())) {
      assertThat(
              DocumentBuilderFactory.newDefaultInstance()
                  .newDocumentBuilder()
                  .parse(XmlEncoding.createSource(file, bytes, setting))
                  .getDocumentElement()
                  .getTextContent())
          .isEqualTo(expected);
    }
  }
}
