package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.Collected;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.connector.text.LineRules.LineFilter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is stored, split and buffered, the same lines are its records. */
class MarginsPropertyTest {
  @TempDir Path folder;

  @Test
  void readsTheLinesBetweenHeaderAndFooter() throws IOException {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      LineRules rules =
          new LineRules(
              random.nextInt(3),
              random.nextInt(3),
              random.nextBoolean(),
              List.of(new LineFilter("#", 0, false, random.nextInt(4) == 0)),
              false);
      List<String> lines = new ArrayList<>();
      List<List<@Nullable Object>> expected = new ArrayList<>();
      int headers = rules.headers();
      boolean hasStopped = false;
      for (int left = random.nextInt(25); left > 0; left--) {
        int kind = random.nextInt(8);
        lines.add(
            kind == 0
                ? ""
                : kind == 1
                    ? "#\"x;"
                    : kind == 2 ? "\"é\\\";\";" + left : "é\\;" + left + ";" + left);
        if (kind == 1 && headers > 0) {
          lines.set(lines.size() - 1, "# title;");
        }
        boolean counts = kind != 0 || rules.keepsEmpty();
        if (headers > 0) {
          headers -= counts ? 1 : 0;
        } else if (kind == 1) {
          hasStopped |= rules.mayStop();
        } else if (counts && !hasStopped) {
          expected.add(
              kind == 0
                  ? Arrays.asList("", null)
                  : List.of(kind == 2 ? "é\";" : "é;" + left, String.valueOf(left)));
        }
      }
      String charset = List.of("UTF-8", "windows-1252", "UTF-16").get(random.nextInt(3));
      String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      Packing packing = random.nextInt(4) == 0 ? Packing.GZIP : Packing.NONE;
      Path file = folder.resolve("in");
      try (OutputStream out =
          packing == Packing.GZIP
              ? new GZIPOutputStream(Files.newOutputStream(file))
              : Files.newOutputStream(file)) {
        out.write(
            lines.stream()
                .map(line -> line + lineEnd)
                .collect(joining())
                .getBytes(Charset.forName(charset)));
      }
      TextLayout layout =
          new TextLayout(
              new Dialect(";", "\"", "\\"),
              Reading.fields(STRING, STRING),
              rules,
              new TextLayout.Options(
                  charset, packing, TextLayout.EmptyCells.AS_WRITTEN, false, false, false, null),
              3 + random.nextInt(40),
              400,
              false);
      List<List<@Nullable Object>> body =
          expected.subList(0, Math.max(0, expected.size() - rules.footers()));
      assertThat(
              Collected.from(
                  file,
                  new TextFormat(Collected.FILES, layout),
                  List.of(STRING, STRING),
                  1 + random.nextInt(60)))
          .as("seed %s", seed)
          .isEqualTo(body);
    }
  }
}
