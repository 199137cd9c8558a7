package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.connector.file.FileRange;
import io.mainbeam.connector.file.FileSource;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSourceTest {
  @TempDir Path folder;

  private FileSource source(ValueType... types) {
    return Reading.source(
        folder + "/in*", new TextLayout(new Dialect(";", "\""), Reading.fields(types)));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private void assertFails(String... parts) {
    for (long splitBytes : new long[] {5, 1 << 20}) {
      assertThatThrownBy(() -> new Reading(source(STRING, INTEGER), splitBytes, 2))
          .hasMessageContainingAll(parts);
    }
  }

  @Test
  void packsSmallFilesAndKeepsCompressedOnesWhole() throws IOException {
    write("in-1.txt", "a;1\n");
    write("in-2.txt", "");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("in-3.txt.gz")))) {
      out.write("b;2\nc;3\n".getBytes(UTF_8));
    }
    FileSource source = source(STRING, INTEGER);
    assertThat(source.split(1 << 20)).hasSize(1);
    assertThat(source.split(2)).hasSize(4);
    Reading reading = new Reading(source, 2, 10, 1, 0);
    assertThat(reading.rows).hasToString("[[1, a], [2, b], [3, c]]");
    assertThat(reading.positions).containsExactly(0L, 2L << 40, (2L << 40) + 4);
  }

  @Test
  void givesOneSplitForAnEmptyFile() throws IOException {
    write("in.txt", "");
    assertThat(source(STRING).split(10)).hasSize(1);
    assertThat(source(STRING).estimateBytes(new int[] {0})).isZero();
  }

  @Test
  void countsShortLines() throws IOException {
    write("in.txt", "a;1\nb\n \t\nc;3;; \n");
    assertThat(new Reading(source(STRING, INTEGER), 5, 2).notes)
        .isEqualTo(Map.of("short lines padded", 1L));
  }

  @Test
  void namesTheLineOfEachRow() throws IOException {
    write("in.txt", "a;1\r\n\r\n\"b\nb\";2\rc;3");
    List<@Nullable String> places = new ArrayList<>();
    Source.Receiver receiver =
        new Source.Receiver() {
          @Override
          public void accept(Block block) {
            IntStream.range(0, block.size())
                .forEach(row -> places.add(block.origin().describe(row)));
          }

          @Override
          public void note(String what, long count) {
            places.add(what);
          }
        };
    source(STRING, INTEGER).split(4).forEach(split -> split.read(new int[0], 2, receiver));
    String path = folder.resolve("in.txt").toString();
    assertThat(places).containsExactly(path + ":1", path + ":3", path + ":5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a;1/b;2/"c"d;3/e;4 => in.txt:3: there is text after a closing quote => double each "
          a;1/b;"2/c;3 => in.txt:2: a quote is never closed => close it
          a,1/b,2 => no line holds the separator ";" => set the separator to ","
          "a"|"1"/"b"|"2" => in.txt:1: the line does not hold the separator => set the separator to "|"
          /name;count/a;1 => in.txt:2: field "f1" => Beam input reads no header
          """)
  void namesWhatIsWrongWithAFile(String lines, String problem, String fix) throws IOException {
    write("in.txt", lines.replace('/', '\n'));
    assertFails(problem, fix);
  }

  @Test
  void suggestsASeparatorWhenAValueHoldsTheConfiguredOne() throws IOException {
    write("in.txt", "1|a;b|c\n");
    assertThatThrownBy(() -> new Reading(source(INTEGER, STRING, STRING), 100, 2))
        .hasMessageContaining("set the separator to \"|\"");
  }

  @Test
  void takesNoLineWithAGoodNumberForAHeader() throws IOException {
    write("in.txt", "1;none\n");
    assertThatThrownBy(() -> new Reading(source(INTEGER, INTEGER), 100, 2))
        .hasMessageContaining("in.txt:1")
        .hasMessageNotContaining("header");
  }

  @Test
  void refusesOtherEncodings() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "a;1\nb;2\ncafé;3\n", StandardCharsets.ISO_8859_1);
    assertFails("in.txt:3", "0xE9", "save the file as UTF-8");
    Files.writeString(folder.resolve("in.txt"), "a;1\n", StandardCharsets.UTF_16);
    assertFails("in.txt:1", "UTF-16");
  }

  @Test
  void growsForALongRecordUpToTheLimit() throws IOException {
    String cell = "line\n".repeat(200_000);
    write("in.txt", "a;1\n\"" + cell + "\";2\nc;3\n");
    assertThat(new Reading(source(STRING, INTEGER), 300_000, 10, 0).rows)
        .isEqualTo(List.of(List.of("a"), List.of(cell), List.of("c")));
    write("in.txt", "a;1\n\"" + cell.repeat(17) + "\";2\n");
    assertThatThrownBy(() -> new Reading(source(STRING, INTEGER), 8 << 20, 10))
        .hasMessageContainingAll("in.txt:2", "limit of 16 MB");
  }

  @Test
  void splitsAQuotedFileEvenly() throws IOException {
    write("in.txt", "\"two\nlines\";1\n".repeat(1000));
    FileSource source = source(STRING, INTEGER);
    TextFile file =
        new TextFile(Reading.FILES, source.found().get(0), ((TextFormat) source.format()).layout());
    for (FileRange cut : FileRange.cut(file.info(), source.format(), 1111)) {
      TextRange range = new TextRange(file, cut.start(), cut.length());
      assertThat(range.syncPoint()).isBetween(range.start(), range.start() + 30);
    }
  }

  @Test
  void estimatesTheShareOfColumns() throws IOException {
    write("in.txt", "abcdefg;1\n".repeat(20_000));
    assertThat(source(STRING, INTEGER).estimateBytes(new int[] {1})).isBetween(40_000L, 41_000L);
    assertThat(source(STRING, INTEGER).estimateBytes(new int[] {0, 1}))
        .isBetween(200_000L, 201_000L);
  }
}
