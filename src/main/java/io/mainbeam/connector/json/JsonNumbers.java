package io.mainbeam.connector.json;

import static io.mainbeam.value.ValueType.NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.util.Locale;
import java.util.Map;

/** Reads and writes the numbers of JSON, to which no mask or locale applies. */
public final class JsonNumbers {
  private static final int EXACT_DIGITS = 15;
  private static final int LONGEST_WHOLE = 20;
  private static final int MILLION = 1_000_000;

  private JsonNumbers() {}

  /** Reads numbers as values of a numeric type, for one thread. */
  public static TextParser parser(ValueType type, Conventions conventions) {
    TextParser plain =
        TextParser.forCells(
            type,
            new Conventions(
                    Locale.ROOT,
                    conventions.zone(),
                    conventions.charset(),
                    true,
                    false,
                    false,
                    Map.of())
                .format(type)
                .withMask("0.#"));
    if (type != NUMBER) {
      return plain;
    }
    return new TextParser() {
      @Override
      public void parse(byte[] text, int start, int end, VectorBuilder out) {
        if (end - start > EXACT_DIGITS) {
          out.addDouble(Double.parseDouble(new String(text, start, end - start, UTF_8)));
        } else {
          plain.parse(text, start, end, out);
        }
      }

      @Override
      public int parseRun(Vector cells, int from, int to, VectorBuilder out) {
        return plain.parseRun(cells, from, to, out);
      }
    };
  }

  public static void putWhole(long value, ByteSink out) {
    out.setSize(NumberOutput.outputLong(value, out.reserve(LONGEST_WHOLE), out.size()));
  }

  /** Writes what {@link Double#toString} does, in quotes if it is not finite. */
  public static void putDouble(double value, ByteSink out) {
    double size = Math.abs(value);
    long millionths = Math.round(size * MILLION);
    // Java writes an exponent outside this range.
    if (!(size >= 1e-3 && size < 1e7 && millionths / (double) MILLION == size)) {
      out.putText(Double.isFinite(value) ? Double.toString(value) : "\"" + value + "\"");
      return;
    }
    if (value < 0) {
      out.put('-');
    }
    putWhole(millionths / MILLION, out);
    // The leading 1 keeps the fraction's zeros, and gives way to the point.
    int point = out.size();
    putWhole(MILLION + millionths % MILLION, out);
    byte[] text = out.array();
    text[point] = '.';
    int end = out.size();
    while (end > point + 2 && text[end - 1] == '0') {
      end--;
    }
    out.setSize(end);
  }
}
