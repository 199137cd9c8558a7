package io.mainbeam.connector.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import io.mainbeam.value.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the scanner does not give up on, it reads as Jackson does. */
class JsonScannerTest {
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-12",
          "1.50",
          "2e-3",
          "1E+2",
          "true",
          "false",
          "null",
          "\"\"",
          "\"plain and long enough\"",
          "\"é€😀\"",
          "\"a\\n\\\"\\/\\u00e9\\ud83d\\ude00\"");
  private static final String MARKS = "{}[],:\"\\'0-.eu \n\0";

  private final Random random = new Random(1);

  @Test
  void agreesWithJacksonOnDocumentsThatMayBeDamaged() throws IOException {
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
      byte[] json = (value(3) + " " + value(1)).getBytes(UTF_8);
      boolean isDamaged = round % 2 == 0;
      if (isDamaged) {
        json[random.nextInt(json.length)] = (byte) MARKS.charAt(random.nextInt(MARKS.length()));
      }
      JsonScanner scanner = new JsonScanner();
      scanner.start(json, 0, json.length);
      try {
        assertThat(walk(scanner, round))
            .as(new String(json, UTF_8))
            .isEqualTo(byJackson(json, round));
        accepted++;
      } catch (JsonScanner.Unusual e) {
        assertThat(isDamaged).as(new String(json, UTF_8)).isTrue();
      }
    }
    assertThat(accepted).isGreaterThan(2500);
  }

  @Test
  void readsTokensThatLieAcrossItsReads() throws IOException {
    String values = Stream.generate(() -> value(3)).limit(4000).collect(joining(",", "[", "]"));
    for (int shift = 0; shift < 30; shift++) {
      byte[] json = (" ".repeat(shift) + values).getBytes(UTF_8);
      JsonScanner scanner = new JsonScanner();
      scanner.start(new ByteArrayInputStream(json));
      assertThat(walk(scanner, shift)).isEqualTo(byJackson(json, shift));
    }
  }

  /** Records mostly have the members of the one before, which the scanner takes by a short cut. */
  @Test
  void takesMembersAsJacksonDoes() throws IOException {
    for (int round = 0; round < 2000; round++) {
      int count = round == 0 ? 20_000 : 6;
      byte[] json =
          Stream.generate(() -> value(2))
              .limit(count)
              .collect(joining(",", "[", "]"))
              .getBytes(UTF_8);
      boolean isDamaged = round % 2 == 1;
      if (isDamaged) {
        json[1 + random.nextInt(json.length - 1)] =
            (byte) MARKS.charAt(random.nextInt(MARKS.length()));
      }
      JsonScanner scanner = new JsonScanner();
      scanner.start(new ByteArrayInputStream(json));
      try (JsonParser parser = JsonDocuments.FACTORY.createParser(json)) {
        assertThat(members(scanner)).isEqualTo(members(new ParserCursor(parser)));
      } catch (JsonScanner.Unusual e) {
        assertThat(isDamaged).as(new String(json, UTF_8)).isTrue();
      }
    }
  }

  @Test
  void writesDoublesAsJavaDoes() {
    for (int round = 0; round < 100_000; round++) {
      double value =
          (double) (random.nextLong() >> random.nextInt(Long.SIZE))
              / Math.pow(10, random.nextInt(8));
      ByteSink text = new ByteSink(0);
      JsonNumbers.putDouble(value, text);
      assertThat(new String(text.toArray(), UTF_8)).isEqualTo(Double.toString(value));
    }
  }

  @Test
  void escapesWhatEachWriterOfHopDoes() {
    String text = "a/\"\\\n\u0001\u007f\u0085é€\u2100😀 and more";
    assertThat(JsonTexts.MINIMAL.quote(text))
        .isEqualTo("\"a/\\\"\\\\\\n\\u0001\u007f\u0085é€\u2100😀 and more\"");
    assertThat(JsonTexts.CAUTIOUS.quote(text))
        .isEqualTo("\"a\\/\\\"\\\\\\n\\u0001\\u007F\\u0085é\\u20AC\u2100😀 and more\"");
  }

  private String value(int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(3);
    String comma = random.nextInt(4) == 0 ? " ,\n" : ",";
    IntStream parts = IntStream.range(0, random.nextInt(5));
    return switch (kind) {
      case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
      case 1 -> parts.mapToObj(part -> value(depth - 1)).collect(joining(comma, "[", "]"));
      default ->
          parts
              .mapToObj(part -> "\"né" + part + "\":" + value(depth - 1))
              .collect(joining(comma, "{", "}"));
    };
  }

  private static List<String> members(JsonCursor in) throws IOException {
    Branch root =
        Branch.of(
            Stream.of("né0", "né2", "né3", "né3")
                .map(name -> List.of(new PlainPaths.Step(name, -1)))
                .toList());
    JsonRow row = new JsonRow(4, new int[] {0, 1, 2, 3});
    List<String> seen = new ArrayList<>();
    in.next();
    for (JsonKind kind = in.next(); kind != JsonKind.NONE; kind = in.next()) {
      row.clear();
      root.collect(in, kind, row);
      for (int field = 0; field < 4; field++) {
        int length = row.hasValue(field) ? row.end(field) - row.start(field) : 0;
        seen.add(
            row.kind(field)
                + (length > 0 ? new String(row.bytes(), row.start(field), length, UTF_8) : ""));
      }
    }
    return seen;
  }

  private static List<String> byJackson(byte[] json, int seed) throws IOException {
    try (JsonParser parser = JsonDocuments.FACTORY.createParser(json)) {
      return walk(new ParserCursor(parser), seed);
    }
  }

  private static List<String> walk(JsonCursor in, int seed) throws IOException {
    List<String> seen = new ArrayList<>();
    walk(in, false, new SplittableRandom(seed), seen);
    return seen;
  }

  /** Enters, copies or skips each value. */
  private static void walk(
      JsonCursor in, boolean inObject, SplittableRandom choices, List<String> seen)
      throws IOException {
    for (JsonKind kind = in.next(); kind != JsonKind.NONE; kind = in.next()) {
      seen.add(kind + (inObject ? in.name() : ""));
      int choice = choices.nextInt(4);
      if (choice < 2 && kind.holdsValues()) {
        walk(in, kind == JsonKind.OBJECT, choices, seen);
      } else if (choice < 3) {
        ByteSink text = new ByteSink(0);
        in.copyTo(text);
        seen.add(new String(text.toArray(), UTF_8));
      } else {
        in.skip();
      }
    }
  }
}
