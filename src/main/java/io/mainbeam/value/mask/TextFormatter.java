package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import io.mainbeam.value.Texts;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.util.Set;
import java.util.UUID;

/** Writes values of one type as UTF-8 text. An instance serves one thread. */
public interface TextFormatter {
  /** The types whose bytes are their text. */
  Set<ValueType> STORED_AS_TEXT =
      Set.of(STRING, ValueType.INTERNET_ADDRESS, ValueType.JSON, ValueType.UUID);

  /** Writes a value that is not null. */
  void format(Vector values, int row, ByteSink out);

  /**
   * Adds the text of values for as long as that is quick and cannot fail, and gives the row where
   * it stopped.
   */
  default int formatRun(Vector values, int from, int to, VectorBuilder out) {
    return from;
  }

  static TextFormatter of(ValueType type, Format format) {
    return switch (type) {
      case INTEGER, NUMBER, BIG_NUMBER -> {
        DecimalFormat mask = NumberMasks.forWriting(type, format);
        yield FastNumberFormatter.over(NumberMasks.formatter(type, mask), type, mask);
      }
      case DATE -> FastDateMask.over(new DateMask(type, format));
      case TIMESTAMP -> new FastTimestampMask(format, false);
      case BOOLEAN -> {
        BooleanMask mask = BooleanMask.forWriting(format);
        yield (values, row, out) -> out.putText(mask.formatValue(values.isTrue(row)));
      }
      case BINARY -> {
        Charset charset = Texts.charset(format.charset());
        yield (values, row, out) -> out.putText(new String(values.getBytes(row), charset));
      }
      case STRING, INTERNET_ADDRESS, JSON, UUID ->
          (values, row, out) -> out.put(values.heap(), values.start(row), values.length(row));
    };
  }
}
