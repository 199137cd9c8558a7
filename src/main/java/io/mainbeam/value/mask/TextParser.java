package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.Format;
import io.mainbeam.value.Texts;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads text as values of one type. An instance serves one thread. */
public interface TextParser {
  /** Adds the value that some UTF-8 text stands for; the text is not empty. */
  void parse(byte[] text, int start, int end, VectorBuilder out);

  /**
   * Adds the values of cells for as long as that is quick and cannot fail, and gives the row where
   * it stopped.
   */
  default int parseRun(Vector cells, int from, int to, VectorBuilder out) {
    return from;
  }

  /** Reads as Hop does, with the format of the field that holds the text. */
  static TextParser of(ValueType type, Format format) {
    return of(type, format, false, false);
  }

  /** Also takes a blank cell as null, and passes over blanks around a value. */
  static TextParser forCells(ValueType type, Format format) {
    return readBlankAsNull(of(type, format, true, false));
  }

  /**
   * Like {@link #forCells}, for delimited and fixed-width text. It rejects a value that Hop would
   * change by parsing only a part of it, and reads the Boolean {@code t} as true.
   */
  static TextParser forTextFiles(ValueType type, Format format) {
    return readBlankAsNull(of(type, format, true, true));
  }

  private static TextParser readBlankAsNull(TextParser parser) {
    return new TextParser() {
      @Override
      public void parse(byte[] text, int start, int end, VectorBuilder out) {
        if (Texts.isBlank(text, start, end)) {
          out.addNull();
        } else {
          parser.parse(text, start, end, out);
        }
      }

      @Override
      public int parseRun(Vector cells, int from, int to, VectorBuilder out) {
        return parser.parseRun(cells, from, to, out);
      }
    };
  }

  private static TextParser of(ValueType type, Format format, boolean padded, boolean strict) {
    return switch (type) {
      case INTEGER, NUMBER, BIG_NUMBER -> {
        NumberParser general = new NumberParser(type, format, padded, strict);
        yield FastNumberParser.over(general, type, general.mask());
      }
      case DATE ->
          FastDateMask.over(new DateMask(type, DateMask.pattern(type, format), format, strict));
      case TIMESTAMP -> new FastTimestampMask(format, strict);
      case STRING -> (text, start, end, out) -> out.addBytes(text, start, end - start);
      case BOOLEAN -> {
        Predicate<String> isTrue =
            text ->
                Texts.isYes(padded ? text.strip() : text)
                    || (strict && text.strip().equalsIgnoreCase("t"));
        BooleanMask mask = BooleanMask.parse(format.mask()).orElse(null);
        yield mask == null
            ? boxed(type, isTrue::test)
            : boxed(type, text -> mask.parseValue(text).orElseGet(() -> isTrue.test(text)));
      }
      case BINARY -> boxed(type, text -> text.getBytes(Texts.charset(format.charset())));
      case INTERNET_ADDRESS -> boxed(type, CanonicalText::address);
      case JSON -> boxed(type, CanonicalText::json);
      case UUID -> boxed(type, CanonicalText::uuid);
    };
  }

  private static TextParser boxed(ValueType type, Function<String, Object> read) {
    return (text, start, end, out) ->
        type.write(read.apply(new String(text, start, end - start, UTF_8)), out);
  }
}
