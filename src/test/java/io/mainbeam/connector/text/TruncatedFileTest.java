package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short last record without a line terminator, in any split of the file. */
class TruncatedFileTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(longs = {3, 7, 1000})
  void failsIfNoEarlierRecordIsShort(long splitBytes) {
    assertThatThrownBy(() -> read("1,a,x\n\n2,b,y\n3,c", splitBytes))
        .hasMessageContaining("in.txt:4: the file is truncated: its last record has 2 of 3 cells");
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 7, 1000})
  void padsIfTerminatedOrIfAnEarlierRecordIsShort(long splitBytes) throws IOException {
    assertThat(read("1,a,x\n2,b,y\n3,c\n", splitBytes).rows).hasSize(3);
    assertThat(read("1,a,x\n2\n3,c,z\n4,d", splitBytes).rows).hasSize(4);
  }

  private Reading read(String text, long splitBytes) throws IOException {
    Path file = Files.writeString(directory.resolve("in.txt"), text);
    TextLayout layout = new TextLayout(new Dialect(",", "\""), Reading.fields(STRING, STRING));
    return new Reading(Reading.source(file.toString(), layout), splitBytes, 2, 0, 1);
  }
}
