package io.mainbeam.connector.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.Collected;
import io.mainbeam.connector.file.PartStream;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineEncoderTest {
  private static final List<String> PIECES =
      List.of("\"", "\"\"", ";", "#", "\n", "\t", "a", "é", "plain text");

  /** Cells of every length end at every place in a word, beside cells that hold marks. */
  @ParameterizedTest
  @ValueSource(strings = {"\"", "\"\"", "é"})
  void enclosesTheCellsThatWouldBeMisread(String enclosure, @TempDir Path folder)
      throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(() ->
                random
                    .ints(random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining()))
            .limit(3000)
            .toList();
    int[] picks = random.ints(texts.size(), 0, texts.size()).toArray();
    Vector[] cells = {ValueType.STRING.vectorOf(texts).gather(picks, picks.length)};
    Path file = folder.resolve("part");
    PartStream part =
        new PartStream(
            Collected.FILES, file.toString(), (text, length, out) -> out.write(text, 0, length));

    LineEncoder encoder = new LineEncoder(new Dialect(";", enclosure));
    for (int row = 0; row < picks.length; row += 2) {
      encoder.encodeAll(cells, row, row + 2, part);
    }
    part.finish();

    assertThat(Files.readString(file))
        .isEqualTo(
            IntStream.of(picks)
                .mapToObj(texts::get)
                .map(text ->
                    Stream.of(";", "\n", enclosure).anyMatch(text::contains)
                        ? enclosure + text.replace(enclosure, enclosure + enclosure) + enclosure
                        : text)
                .collect(joining("\n", "", "\n")));
  }
}
