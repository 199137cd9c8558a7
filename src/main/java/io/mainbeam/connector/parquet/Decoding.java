package io.mainbeam.connector.parquet;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import com.google.common.base.Utf8;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The Hop type that a column's values are read as, and the way there from {@link StoredValues}. */
record Decoding(ValueType type, Step step) {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  /** Takes values that are not null. */
  interface Step {
    Vector apply(Vector stored, int count);
  }

  private interface RowStep {
    void add(Vector stored, int row, VectorBuilder out);
  }

  /**
   * The type is one that holds the values without loss, unless the wanted one is nearer. Bytes of
   * no stated kind are taken for UTF-8, unless Binary is wanted.
   */
  static Decoding of(
      SchemaElement column, ValueType wanted, Function<LocalDateTime, Instant> localTimes) {
    LogicalType logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
    ConvertedType older = column.getConverted_type();
    Type stored = column.getType();
    boolean isWhole = stored == Type.INT32 || stored == Type.INT64;
    if (logical.isSetDECIMAL() || older == ConvertedType.DECIMAL) {
      return decimal(
          logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : column.getScale(),
          isWhole,
          wanted);
    }
    if (logical.isSetDATE() || older == ConvertedType.DATE) {
      return byRow(
          DATE,
          (in, row, out) ->
              DATE.write(
                  localTimes.apply(LocalDate.ofEpochDay(in.getLong(row)).atStartOfDay()), out));
    }
    ValueType timeType = wanted == DATE ? DATE : TIMESTAMP;
    if (logical.isSetTIMESTAMP()) {
      return time(
          timeType,
          unitOf(logical.getTIMESTAMP().getUnit()),
          logical.getTIMESTAMP().isIsAdjustedToUTC() ? null : localTimes);
    }
    if (logical.isSetTIME()) {
      return time(timeType, unitOf(logical.getTIME().getUnit()), localTimes);
    }
    if (older != null && older.name().startsWith("TIME")) {
      return time(
          timeType,
          older.name().endsWith("MILLIS") ? ChronoUnit.MILLIS : ChronoUnit.MICROS,
          older.name().startsWith("TIMESTAMP") ? null : localTimes);
    }
    boolean isUnsigned =
        logical.isSetINTEGER()
            ? !logical.getINTEGER().isIsSigned()
            : older != null && older.name().startsWith("UINT");
    return switch (stored) {
      case BOOLEAN -> unchanged(BOOLEAN);
      case INT32 ->
          isUnsigned
              ? byRow(
                  INTEGER,
                  (in, row, out) -> out.addLong(Integer.toUnsignedLong((int) in.getLong(row))))
              : unchanged(INTEGER);
      case INT64 ->
          isUnsigned
              ? byRow(
                  BIG_NUMBER,
                  (in, row, out) ->
                      Decimals.write(new BigDecimal(Long.toUnsignedString(in.getLong(row))), out))
              : unchanged(INTEGER);
      case INT96 ->
          byRow(
              timeType,
              (in, row, out) -> timeType.write(fromJulian(in.heap(), in.start(row)), out));
      case FLOAT ->
          byRow(
              NUMBER, (in, row, out) -> out.addDouble(Float.intBitsToFloat((int) in.getLong(row))));
      case DOUBLE -> new Decoding(NUMBER, Decoding::withOneNaN);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> bytes(logical, wanted != BINARY || older != null);
    };
  }

  /** The column's own type, with a local time as the same time in UTC. */
  static Decoding withoutZone(SchemaElement column) {
    return of(column, BINARY, time -> time.toInstant(ZoneOffset.UTC));
  }

  private static Decoding decimal(int scale, boolean isWhole, ValueType wanted) {
    if (!isWhole) {
      return byRow(
          BIG_NUMBER,
          (in, row, out) ->
              Decimals.write(
                  new BigDecimal(new BigInteger(in.heap(), in.start(row), in.length(row)), scale),
                  out));
    }
    return wanted == NUMBER
        ? byRow(
            NUMBER,
            (in, row, out) ->
                out.addDouble(BigDecimal.valueOf(in.getLong(row), scale).doubleValue()))
        : byRow(BIG_NUMBER, (in, row, out) -> Decimals.write(in.getLong(row), scale, out));
  }

  private static Decoding bytes(LogicalType logical, boolean isText) {
    if (logical.isSetUUID()) {
      return byRow(
          STRING, (in, row, out) -> STRING.write(uuid(ByteBuffer.wrap(in.getBytes(row))), out));
    }
    if (logical.isSetFLOAT16()) {
      return byRow(
          NUMBER,
          (in, row, out) ->
              out.addDouble(
                  decodeFloat16((int) Words.partial(in.heap(), in.start(row), Short.BYTES))));
    }
    return isText ? new Decoding(STRING, Decoding::checkedText) : unchanged(BINARY);
  }

  /** A count of units since the epoch, which is an instant if {@code localTimes} is null. */
  private static Decoding time(
      ValueType type, ChronoUnit unit, @Nullable Function<LocalDateTime, Instant> localTimes) {
    if (localTimes == null && type == DATE && unit == ChronoUnit.MILLIS) {
      return unchanged(DATE);
    }
    return byRow(
        type,
        (in, row, out) -> {
          Instant shown = Instant.EPOCH.plus(in.getLong(row), unit);
          type.write(
              localTimes == null
                  ? shown
                  : localTimes.apply(LocalDateTime.ofInstant(shown, ZoneOffset.UTC)),
              out);
        });
  }

  /** IEEE 754 binary16: a sign, 5 bits of exponent with a bias of 15, and 10 of fraction. */
  static double decodeFloat16(int bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    if (exponent == 0x1F && fraction != 0) {
      return Double.NaN;
    }
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> Double.POSITIVE_INFINITY;
          default -> Math.scalb((double) (0x400 | fraction), exponent - 25);
        };
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }

  private static Decoding unchanged(ValueType type) {
    return new Decoding(type, (stored, count) -> stored);
  }

  private static Decoding byRow(ValueType type, RowStep step) {
    return new Decoding(
        type,
        (stored, count) -> {
          VectorBuilder out = new VectorBuilder(type, count);
          for (int row = 0; row < count; row++) {
            step.add(stored, row, out);
          }
          return out.build();
        });
  }

  private static Vector withOneNaN(Vector stored, int count) {
    long[] bits = new long[count];
    for (int row = 0; row < count; row++) {
      bits[row] = Double.doubleToLongBits(stored.getDouble(row));
    }
    return Vector.ofLongs(bits);
  }

  /** The values stand in order in their heap, so one look at all of it mostly settles it. */
  private static Vector checkedText(Vector stored, int count) {
    byte[] heap = stored.heap();
    if (count > 0 && !Words.isAscii(heap, stored.start(0), stored.end(count - 1))) {
      for (int row = 0; row < count; row++) {
        if (!Utf8.isWellFormed(heap, stored.start(row), stored.length(row))) {
          throw new MainBeamException(BAD_VALUE, "a value is not valid UTF-8")
              .withFix("give the field the type Binary");
        }
      }
    }
    return stored;
  }

  private static ChronoUnit unitOf(TimeUnit unit) {
    return unit.isSetMILLIS()
        ? ChronoUnit.MILLIS
        : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
  }

  private static Instant fromJulian(byte[] bytes, int at) {
    int day = (int) Words.partial(bytes, at + Long.BYTES, Integer.BYTES);
    return Instant.EPOCH
        .plus(day - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
        .plusNanos(Words.get(bytes, at));
  }

  private static String uuid(ByteBuffer value) {
    return new UUID(value.getLong(), value.getLong()).toString();
  }
}
