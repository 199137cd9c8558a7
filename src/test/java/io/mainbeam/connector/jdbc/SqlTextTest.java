package io.mainbeam.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.beam.BeamFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          H2 => a -- note␍where b => a where b
          H2 => a // it's␊; b => a|b
          POSTGRESQL => /* off /* note */ delete; */ a => a
          POSTGRESQL => /* in/*.csv */ a; /* note */ b => a|b
          POSTGRESQL => a # 1; do $x$ ; $x$; e'\\';' => a # 1|do $x$ ; $x$|e'\\';'
          ORACLE => /* /* */ a q'[it's; --]'; /*+ hint */ b => a q'[it's; --]'|/*+ hint */ b
          MARIADB => --note␊5--3 -- note␊; # it's␊b "\\";" /*M! c */ => 5--3|b "\\";" /*M! c */
          SQLSERVER => [a--b]]'s]; c => [a--b]]'s]|c
          """)
  void cutsAScriptAsItsDatabaseWould(Dialect dialect, String script, String statements) {
    assertThat(
            String.join(
                    "|", SqlText.statements(script.replace('␍', '\r').replace('␊', '\n'), dialect))
                .replaceAll("\\s+", " "))
        .isEqualTo(statements);
  }

  @Test
  void readsAFileThatWindowsSaved(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("q.sql"), "\uFEFF-- note\r\nSELECT 'é';\r\n");
    assertThat(SqlText.statements(SqlFile.read(new BeamFiles(), file.toString()), Dialect.H2))
        .containsExactly("SELECT 'é'");
  }

  @ParameterizedTest
  @CsvSource({"UTF-16, SELECT 1", "UTF-16LE, SELECT 1", "windows-1252, SELECT 'é'"})
  void refusesAFileInAnotherEncoding(Charset charset, String sql, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("q.sql"), sql, charset);
    assertThatThrownBy(() -> SqlFile.read(new BeamFiles(), file.toString()))
        .hasMessageContainingAll("q.sql is not UTF-8", "save it");
  }
}
