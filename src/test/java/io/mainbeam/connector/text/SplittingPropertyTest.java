package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.connector.file.FileSource;
import io.mainbeam.error.MainBeamException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is split and buffered, it reads as a plain parse of the whole text says. */
class SplittingPropertyTest {
  private static final int WIDTH = 3;
  private static final List<Dialect> DIALECTS =
      List.of(
          new Dialect(",", "\""),
          new Dialect("\t", "'"),
          new Dialect(";", ""),
          new Dialect("|~|", "\""),
          new Dialect("§", "«"),
          new Dialect(" ", "<q>"));

  @TempDir Path folder;

  @Test
  void readsWhatAWholeFileParseReads() throws IOException {
    int malformed = 0;
    int runs = 600;
    for (int seed = 0; seed < runs; seed++) {
      Random random = new Random(seed);
      Dialect dialect = DIALECTS.get(seed % DIALECTS.size());
      String text = randomText(random, dialect);
      Path file =
          Files.writeString(
              folder.resolve("in.txt"), (random.nextInt(5) == 0 ? "\uFEFF" : "") + text);
      // A limit that every record fits in, but that a wrong supposition can reach.
      TextLayout layout =
          new TextLayout(
              dialect,
              Reading.fields(STRING, STRING, STRING),
              LineRules.ALL,
              TextLayout.Options.BEAM,
              3 + random.nextInt(60),
              400,
              false);
      FileSource source = Reading.source(file.toString(), layout);
      int splitBytes = 1 + random.nextInt(random.nextBoolean() ? 12 : 200);
      int blockRows = 1 + random.nextInt(5);
      Optional<List<List<@Nullable String>>> expected = parse(text, dialect);
      if (expected.isEmpty()) {
        malformed++;
        assertThatThrownBy(() -> new Reading(source, splitBytes, blockRows), "seed %s", seed)
            .isInstanceOf(MainBeamException.class);
        continue;
      }
      Reading split = new Reading(source, splitBytes, blockRows, 0, 1, 2);
      assertThat(split.rows).as("seed %s", seed).isEqualTo(expected.get());
      assertThat(split.positions)
          .as("seed %s", seed)
          .isSorted()
          .doesNotHaveDuplicates()
          .isEqualTo(new Reading(source, Long.MAX_VALUE, 100).positions);
    }
    assertThat(malformed).isBetween(runs / 50, runs / 2);
  }

  @Test
  void damagedBytesAreRefusedOrReadTheSameInAnySplit() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      Dialect plain = DIALECTS.get(seed % DIALECTS.size());
      byte[] bytes = randomText(random, plain).getBytes(UTF_8);
      for (int left = random.nextInt(3); left > 0; left--) {
        bytes[random.nextInt(bytes.length)] =
            (byte) (random.nextBoolean() ? '\\' : random.nextInt(256));
      }
      Dialect dialect =
          new Dialect(plain.separator(), plain.enclosure(), random.nextBoolean() ? "\\" : "");
      FileSource source =
          Reading.source(
              Files.write(folder.resolve("in.txt"), bytes).toString(),
              new TextLayout(
                  dialect,
                  Reading.fields(STRING, STRING, STRING),
                  LineRules.ALL,
                  TextLayout.Options.BEAM,
                  3 + random.nextInt(200),
                  4000,
                  false));
      Optional<List<?>> whole = rowsOf(source, Long.MAX_VALUE);
      assertThat(rowsOf(source, 1 + random.nextInt(100))).as("seed %s", seed).isEqualTo(whole);
      refused += whole.isEmpty() ? 1 : 0;
    }
    assertThat(refused).isBetween(50, 500);
  }

  private static Optional<List<?>> rowsOf(FileSource source, long splitBytes) {
    try {
      return Optional.of(new Reading(source, splitBytes, 4, 0, 1, 2).rows);
    } catch (MainBeamException e) {
      return Optional.empty();
    }
  }

  private static String randomText(Random random, Dialect dialect) {
    String quote = dialect.enclosure();
    String[] plain = {"a", "bcdefghij", "é", "¢", "😀", "|", " ", "\t", "\u0001"};
    String[] enclosed = {"a", "é", "\n", "\r\n", "\r", dialect.separator(), quote + quote};
    int maxCells = random.nextInt(4) == 0 ? WIDTH + 2 : WIDTH;
    int quotedInTen = dialect.encloses() ? random.nextInt(11) : 0;
    StringBuilder text =
        new StringBuilder(
            String.join(dialect.separator(), Collections.nCopies(2 + random.nextInt(3), "a")));
    for (int line = random.nextInt(30); line > 0; line--) {
      text.append(pick(random, 1, "\n", "\n", "\r\n", "\r"));
      for (int cell = random.nextInt(maxCells + 1); cell > 0; cell--) {
        if (random.nextInt(10) < quotedInTen) {
          text.append(quote)
              .append(pick(random, random.nextInt(5), enclosed))
              .append(quote)
              .append(random.nextInt(9) == 0 ? " " : "");
        } else {
          text.append(pick(random, random.nextInt(3), plain));
        }
        text.append(random.nextInt(100) == 0 ? quote : "")
            .append(cell > 1 ? dialect.separator() : "");
      }
    }
    return text.append(pick(random, 1, "", "\n")).toString();
  }

  private static String pick(Random random, int count, String... pieces) {
    return random.ints(count, 0, pieces.length).mapToObj(i -> pieces[i]).collect(joining());
  }

  /** The rows, or nothing if the text is malformed or breaks the width rule. */
  private static Optional<List<List<@Nullable String>>> parse(String text, Dialect dialect) {
    String separator = Pattern.quote(dialect.separator());
    String quote = dialect.encloses() ? Pattern.quote(dialect.enclosure()) : "(?!)";
    Matcher cell =
        Pattern.compile(
                "(?:Q(?<enclosed>(?:QQ|(?!Q).)*+)Q(?:(?!S)[ \t])*+|(?!Q)(?<plain>(?:(?!S)[^\r\n])*+))(?:(?<more>S)|[\r\n]|\\z)"
                    .replace("Q", quote)
                    .replace("S", separator),
                Pattern.DOTALL)
            .matcher(text);
    List<List<@Nullable String>> rows = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    int expectedWidth = 0;
    boolean hasShortRecord = false;
    for (int at = 0; at < text.length() || !cells.isEmpty(); at = cell.end()) {
      if (!cell.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      String plain = cell.group("plain");
      String value =
          plain != null
              ? plain
              : cell.group("enclosed").replace(dialect.enclosure().repeat(2), dialect.enclosure());
      cells.add(value.isBlank() ? "" : value);
      if (cell.group("more") == null) {
        if (cells.size() > 1 || plain == null || !plain.isBlank()) {
          expectedWidth = rows.isEmpty() ? Math.max(WIDTH, cells.size()) : expectedWidth;
          boolean isShort = cells.size() < expectedWidth && !cells.equals(List.of(""));
          boolean isUnterminated = cell.end() == text.length() && !text.matches("(?s).*[\r\n]");
          if (cells.stream().skip(expectedWidth).anyMatch(surplus -> !surplus.isEmpty())
              || (isShort && isUnterminated && !hasShortRecord)) {
            return Optional.empty();
          }
          hasShortRecord |= isShort;
          rows.add(Arrays.asList(Arrays.copyOf(cells.toArray(String[]::new), WIDTH)));
        }
        cells.clear();
      }
    }
    return Optional.of(rows);
  }
}
