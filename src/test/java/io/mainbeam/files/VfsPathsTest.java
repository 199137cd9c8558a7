package io.mainbeam.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.beam.BeamFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VfsPathsTest {
  private final FileStore files = new BeamFiles();

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "\\in\\a.csv, /in/a.csv",
    "/.\\a.csv, /a.csv",
    "/a%20b+%24.csv, /a b+$.csv",
    "/caf%C3%A9, /café",
    "/100%2520, /100%20",
    "/100%, /100%",
    "/10%accuracy, /10%accuracy",
    "/feature%2Fx\\in\\a%20b, /feature%2Fx/in/a b"
  })
  void resolvesSeparatorsAndEscapes(String path, String expected) throws IOException {
    Files.createDirectory(directory.resolve("feature%2Fx"));
    assertThat(files.resolve(directory + path)).isEqualTo(directory + expected);
    assertThat(files.resolve("file://" + directory + path)).isEqualTo(directory + expected);
  }

  @Test
  void resolvesItsOwnUri() {
    String path = directory + "/a b#1%20.csv";
    assertThat(VfsPaths.toFileUri(path)).endsWith("/a%20b%231%2520.csv");
    assertThat(files.resolve(VfsPaths.toFileUri(path))).isEqualTo(path);
  }

  @ParameterizedTest
  @CsvSource({
    "gz:file:///in/a.csv.gz, file:///in/a.csv.gz",
    "gz:/in/a.csv.gz!a.csv, /in/a.csv.gz",
    "bz2:/in/a.csv.bz2!/a.csv, /in/a.csv.bz2",
    "gz:/in/a.dat, gz:/in/a.dat"
  })
  void removesOnlyASchemeThatTheExtensionRepeats(String path, String expected) {
    assertThat(VfsPaths.removeCompressionScheme(path)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip:file:///a.zip!/a.csv", "tgz:/a.tgz!/a%20b", "gz:/out/a.gz"})
  void rejectsOtherVfsSchemes(String path) {
    assertThatThrownBy(() -> files.resolve(path)).hasMessageContainingAll(path, "not supported");
  }
}
