package io.mainbeam.expr;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextFormatter;
import io.mainbeam.value.mask.TextParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** Hop's conversions between types. A literal is converted at once, so it fails before launch. */
public final class Conversions {
  private static final int NANO_DIGITS = 9;

  private Conversions() {}

  static Expression convert(Expression value, Format format, ValueType target) {
    if (value.type() == target) {
      return value;
    }
    Expression converted = call(value, format, target);
    // Compiling builds the masks, so that a wrong one is reported before launch.
    if (converted instanceof Call call) {
      call.function().create();
    }
    return value instanceof Literal ? Literal.evaluate(converted) : converted;
  }

  /** Reads a file's cell, where blanks around a value, or in place of one, are harmless. */
  public static Expression fromCell(Expression cell, Format format, ValueType target) {
    return parseCell(cell, target, () -> new Parsing(TextParser.forCells(target, format)));
  }

  /** Reads a cell of delimited or fixed-width text, as {@link TextParser#forTextFiles} does. */
  public static Expression fromTextCell(Expression cell, Format format, ValueType target) {
    return parseCell(cell, target, () -> new Parsing(TextParser.forTextFiles(target, format)));
  }

  private static Expression parseCell(Expression cell, ValueType target, Calls.RowFactory parser) {
    if (target == STRING) {
      return cell;
    }
    // Creating the parser builds its mask, so that a wrong one is reported before launch.
    parser.create();
    return Calls.strict(name(target), target, parser, cell);
  }

  private static Expression call(Expression value, Format format, ValueType target) {
    ValueType source = value.type();
    String name = name(target);
    if (source == STRING) {
      return Calls.strict(name, target, () -> new Parsing(TextParser.of(target, format)), value);
    }
    if (target == STRING && TextFormatter.STORED_AS_TEXT.contains(source)) {
      return new Call(
          name, target, () -> (arguments, size, failures) -> arguments[0], List.of(value));
    }
    if (target == STRING) {
      return Calls.strict(
          name, target, () -> new Formatting(TextFormatter.of(source, format)), value);
    }
    if (source == INTEGER && target == NUMBER) {
      return Calls.strict(
          name,
          target,
          () -> (arguments, row, out) -> out.addDouble((double) arguments[0].getLong(row)),
          value);
    }
    if (source == NUMBER && target == INTEGER) {
      return Calls.strict(
          name,
          target,
          () -> (arguments, row, out) -> out.addLong(round(arguments[0].getDouble(row))),
          value);
    }
    if (source.isTemporal() && target.isTemporal()) {
      return Calls.boxed(name, target, arguments -> arguments[0], value);
    }
    if (isQuantity(source) && isQuantity(target) && (source.isNumeric() || target.isNumeric())) {
      return Calls.boxed(
          name,
          target,
          arguments -> fromDecimal(toDecimal(arguments[0], source, target), target),
          value);
    }
    if (Set.of(source, target).equals(Set.of(BINARY, ValueType.JSON))) {
      return call(call(value, format, STRING), format, target);
    }
    throw new MainBeamException(
            TYPE_MISMATCH, "cannot convert %s (%s) to %s".formatted(value, source, target))
        .withFix("convert it to String first");
  }

  private static String name(ValueType target) {
    return "to_" + target.name().toLowerCase(Locale.ROOT);
  }

  private record Parsing(TextParser parser) implements Calls.RunFunction {
    @Override
    public void apply(Vector[] arguments, int row, VectorBuilder out) {
      Vector text = arguments[0];
      if (text.length(row) == 0) {
        out.addNull();
      } else {
        parser.parse(text.heap(), text.start(row), text.end(row), out);
      }
    }

    @Override
    public int applyRun(Vector[] arguments, int from, int to, VectorBuilder out) {
      return parser.parseRun(arguments[0], from, to, out);
    }
  }

  private record Formatting(TextFormatter formatter) implements Calls.RunFunction {
    @Override
    public void apply(Vector[] arguments, int row, VectorBuilder out) {
      formatter.format(arguments[0], row, out.bytes());
      out.endBytes();
    }

    @Override
    public int applyRun(Vector[] arguments, int from, int to, VectorBuilder out) {
      return formatter.formatRun(arguments[0], from, to, out);
    }
  }

  private static long round(double number) {
    if (!(Math.abs(number) < 0x1p63)) {
      throw Decimals.overflow(String.valueOf(number));
    }
    return Math.round(number);
  }

  private static boolean isQuantity(ValueType type) {
    return type.isNumeric() || type.isTemporal() || type == BOOLEAN;
  }

  private static BigDecimal toDecimal(Object value, ValueType source, ValueType target) {
    if (value instanceof Instant time) {
      return source == TIMESTAMP && target == BIG_NUMBER
          ? BigDecimal.valueOf(time.getEpochSecond())
              .movePointRight(NANO_DIGITS)
              .add(BigDecimal.valueOf(time.getNano()))
          : BigDecimal.valueOf(time.toEpochMilli());
    }
    if (value instanceof Double number) {
      return target == BOOLEAN ? BigDecimal.valueOf(number.longValue()) : Decimals.of(number);
    }
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
  }

  // Hop counts a Date in milliseconds, but reads a number as a Timestamp's nanoseconds.
  private static Object fromDecimal(BigDecimal value, ValueType target) {
    return switch (target) {
      case INTEGER -> Decimals.toLong(value);
      case NUMBER -> value.doubleValue();
      case BIG_NUMBER -> value;
      case BOOLEAN -> value.signum() != 0;
      case DATE -> Instant.ofEpochMilli(Decimals.toLong(value));
      case TIMESTAMP -> Instant.EPOCH.plusNanos(Decimals.toLong(value));
      case STRING, BINARY, INTERNET_ADDRESS, JSON, UUID ->
          throw new IllegalArgumentException(target.name());
    };
  }
}
