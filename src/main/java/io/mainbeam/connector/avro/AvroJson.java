package io.mainbeam.connector.avro;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.json.JsonNumbers;
import io.mainbeam.connector.json.JsonTexts;
import io.mainbeam.connector.json.MemberName;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.LongFunction;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * Reads each datum straight into the UTF-8 of its JSON, for one thread. Bytes become the characters
 * of those codes, and decimals numbers. Times become ISO text, unless they count milliseconds of
 * the epoch or of the day.
 */
final class AvroJson {
  private static final int DEEPEST = 500;
  private static final int LARGEST_MEGABYTES = 64;
  private static final DateTimeFormatter TIME_MICROS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  /** Copies the data of one schema. */
  private interface Copier {
    void copy(Decoder in, int depth) throws IOException;
  }

  private final ByteSink out;

  private final IdentityHashMap<Schema, Copier> records = new IdentityHashMap<>();

  private final ByteSink spare = new ByteSink(0);
  private int start;

  private AvroJson(ByteSink out) {
    this.out = out;
  }

  /** Adds the JSON of each datum to a sink. */
  static DatumStep copying(Schema schema, ByteSink out) {
    AvroJson json = new AvroJson(out);
    Copier root = json.compile(schema);
    return in -> {
      json.start = out.size();
      root.copy(in, 0);
    };
  }

  /** The time that a whole number stands for, if it is one that becomes text. */
  static @Nullable LongFunction<Object> timeOf(Schema whole) {
    // By name, as the Avro 1.11 of a cluster does not know the nanosecond types.
    return switch (whole.getType().getName() + " " + whole.getProp(LogicalType.LOGICAL_TYPE_PROP)) {
      case "int date" -> LocalDate::ofEpochDay;
      case "long timestamp-micros" -> count -> Instant.EPOCH.plus(count, ChronoUnit.MICROS);
      case "long local-timestamp-millis" ->
          count -> LocalDate.EPOCH.atStartOfDay().plus(count, ChronoUnit.MILLIS);
      case "long local-timestamp-micros" ->
          count -> LocalDate.EPOCH.atStartOfDay().plus(count, ChronoUnit.MICROS);
      case "long timestamp-nanos" -> Instant.EPOCH::plusNanos;
      case "long local-timestamp-nanos" -> LocalDate.EPOCH.atStartOfDay()::plusNanos;
      case "long time-micros" ->
          count -> TIME_MICROS.format(LocalTime.MIDNIGHT.plus(count, ChronoUnit.MICROS));
      default -> null;
    };
  }

  static void checkLimits(int depth, long bytes) throws IOException {
    if (depth >= DEEPEST || bytes > LARGEST_MEGABYTES << 20) {
      throw new IOException(
          "a record passes the limit of %s levels or %s MB".formatted(DEEPEST, LARGEST_MEGABYTES));
    }
  }

  static void checkText(byte[] text, int start, int end) throws IOException {
    if (!Words.isUtf8(text, start, end)) {
      throw new IOException("a string is not valid UTF-8");
    }
  }

  private Copier compile(Schema schema) {
    return switch (schema.getType()) {
      case RECORD -> records.containsKey(schema) ? records.get(schema) : record(schema);
      case ARRAY -> array(compile(schema.getElementType()));
      case MAP -> map(compile(schema.getValueType()));
      case UNION -> {
        Copier[] choices = schema.getTypes().stream().map(this::compile).toArray(Copier[]::new);
        yield (in, depth) -> choices[in.readIndex()].copy(in, depth);
      }
      case ENUM -> {
        byte[][] symbols =
            schema.getEnumSymbols().stream()
                .map(symbol -> JsonTexts.MINIMAL.quote(symbol).getBytes(UTF_8))
                .toArray(byte[][]::new);
        yield (in, depth) -> out.put(symbols[in.readEnum()]);
      }
      case STRING -> (in, depth) -> copyText(in);
      case BYTES, FIXED -> (in, depth) -> copyBytes(schema, in);
      case INT, LONG -> whole(timeOf(schema));
      case FLOAT -> (in, depth) -> JsonNumbers.putDouble(in.readFloat(), out);
      case DOUBLE -> (in, depth) -> JsonNumbers.putDouble(in.readDouble(), out);
      case BOOLEAN -> (in, depth) -> out.put(in.readBoolean() ? TRUE : FALSE);
      case NULL -> (in, depth) -> out.put(NULL);
    };
  }

  private Copier record(Schema schema) {
    MemberName[] names =
        schema.getFields().stream()
            .map(field -> new MemberName(field.name(), JsonTexts.MINIMAL))
            .toArray(MemberName[]::new);
    Copier[] fields = new Copier[names.length];
    Copier record =
        (in, depth) -> {
          out.put('{');
          for (int place = 0; place < fields.length; place++) {
            checkLimits(depth, out.size() - start);
            names[place].putTo(out, place > 0);
            fields[place].copy(in, depth + 1);
          }
          out.put('}');
        };
    // A record may hold itself.
    records.put(schema, record);
    Arrays.setAll(fields, place -> compile(schema.getFields().get(place).schema()));
    return record;
  }

  private Copier array(Copier element) {
    return (in, depth) -> {
      out.put('[');
      int place = 0;
      for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
        startPart(place++, depth);
        element.copy(in, depth + 1);
      }
      out.put(']');
    };
  }

  private Copier map(Copier entry) {
    return (in, depth) -> {
      out.put('{');
      int place = 0;
      for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
        startPart(place++, depth);
        copyText(in);
        out.put(':');
        entry.copy(in, depth + 1);
      }
      out.put('}');
    };
  }

  private Copier whole(@Nullable LongFunction<Object> time) {
    return time == null
        ? (in, depth) -> JsonNumbers.putWhole(in.readLong(), out)
        : (in, depth) -> out.putText("\"" + time.apply(in.readLong()) + "\"");
  }

  private void startPart(int place, int depth) throws IOException {
    checkLimits(depth, out.size() - start);
    if (place > 0) {
      out.put(',');
    }
  }

  private void copyText(Decoder in) throws IOException {
    int length = DatumStep.lengthIn(in);
    byte[] text = read(in, length);
    checkText(text, 0, length);
    JsonTexts.MINIMAL.putQuoted(text, 0, length, out);
  }

  private void copyBytes(Schema schema, Decoder in) throws IOException {
    int length =
        schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : DatumStep.lengthIn(in);
    byte[] bytes = Arrays.copyOf(read(in, length), length);
    out.putText(
        schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
            ? new BigDecimal(new BigInteger(bytes), decimal.getScale()).toString()
            : JsonTexts.MINIMAL.quote(new String(bytes, StandardCharsets.ISO_8859_1)));
  }

  /** The next bytes, at the start of an array that the next call uses again. */
  private byte[] read(Decoder in, int count) throws IOException {
    checkLimits(0, (long) out.size() - start + count);
    byte[] bytes = spare.reserve(count);
    in.readFixed(bytes, 0, count);
    return bytes;
  }
}
