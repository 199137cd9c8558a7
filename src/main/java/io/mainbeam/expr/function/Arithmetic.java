package io.mainbeam.expr.function;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Arithmetic on operands of one numeric type, which is also the type of the result. */
public final class Arithmetic {
  private enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    long onIntegers(long left, long right) {
      return switch (this) {
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
        case REMAINDER -> left % right;
      };
    }

    double onNumbers(double left, double right) {
      return switch (this) {
        case ADD -> left + right;
        case SUBTRACT -> left - right;
        case MULTIPLY -> left * right;
        case DIVIDE -> left / right;
        case REMAINDER -> left % right;
      };
    }

    /** Adds the result, unless it needs a {@link BigDecimal}. */
    boolean onShortDecimals(Vector left, Vector right, int row, VectorBuilder out) {
      if (!Decimals.isShort(left, row) || !Decimals.isShort(right, row)) {
        return false;
      }
      long first = Decimals.shortDigits(left, row);
      long second = Decimals.shortDigits(right, row);
      int firstScale = Decimals.scale(left, row);
      int secondScale = Decimals.scale(right, row);
      return switch (this) {
        case ADD -> ShortDecimals.add(first, firstScale, second, secondScale, out);
        case SUBTRACT -> ShortDecimals.add(first, firstScale, -second, secondScale, out);
        case MULTIPLY -> ShortDecimals.multiply(first, firstScale, second, secondScale, out);
        case DIVIDE -> ShortDecimals.divide(first, firstScale, second, secondScale, out);
        case REMAINDER -> false;
      };
    }

    BigDecimal onBigNumbers(BigDecimal left, BigDecimal right) {
      return switch (this) {
        case ADD -> left.add(right);
        case SUBTRACT -> left.subtract(right);
        case MULTIPLY -> left.multiply(right);
        case DIVIDE -> left.divide(divisor(left, right), MathContext.DECIMAL128);
        case REMAINDER -> left.remainder(divisor(left, right));
      };
    }
  }

  private Arithmetic() {}

  public static Expression add(Expression left, Expression right) {
    return call(Operator.ADD, left, right);
  }

  public static Expression subtract(Expression left, Expression right) {
    return call(Operator.SUBTRACT, left, right);
  }

  public static Expression multiply(Expression left, Expression right) {
    return call(Operator.MULTIPLY, left, right);
  }

  /** An Integer quotient is truncated, and a BigNumber one keeps 34 digits. */
  public static Expression divide(Expression left, Expression right) {
    return call(Operator.DIVIDE, left, right);
  }

  /** The remainder has the sign of the dividend. */
  public static Expression remainder(Expression left, Expression right) {
    return call(Operator.REMAINDER, left, right);
  }

  /** The sum of two Booleans: true if either is, but null if either is null. */
  public static Expression either(Expression left, Expression right) {
    return Calls.strict(
        "either",
        BOOLEAN,
        () ->
            (arguments, row, out) ->
                out.addBoolean(arguments[0].isTrue(row) || arguments[1].isTrue(row)),
        left,
        right);
  }

  public static Expression abs(Expression value) {
    ValueType type = numericType(value);
    if (type == INTEGER) {
      return Calls.strict(
          "abs",
          type,
          () -> (arguments, row, out) -> out.addLong(abs(arguments[0].getLong(row))),
          value);
    }
    return type == NUMBER
        ? Calls.strict(
            "abs",
            type,
            () -> (arguments, row, out) -> out.addDouble(Math.abs(arguments[0].getDouble(row))),
            value)
        : Calls.boxed("abs", type, arguments -> ((BigDecimal) arguments[0]).abs(), value);
  }

  /** The square root of a Number. */
  public static Expression squareRoot(Expression number) {
    return Calls.strict(
        "sqrt",
        NUMBER,
        () -> (arguments, row, out) -> out.addDouble(Math.sqrt(arguments[0].getDouble(row))),
        number);
  }

  /** The value's type, which must be numeric. */
  public static ValueType numericType(Expression value) {
    if (!value.type().isNumeric()) {
      throw new MainBeamException(
              TYPE_MISMATCH, "cannot calculate with %s (%s)".formatted(value, value.type()))
          .withFix("convert it to Integer, Number or BigNumber first");
    }
    return value.type();
  }

  private static long abs(long value) {
    if (value == Long.MIN_VALUE) {
      throw Decimals.overflow("abs(" + value + ")");
    }
    return Math.abs(value);
  }

  private static Expression call(Operator operator, Expression left, Expression right) {
    ValueType type = numericType(left);
    if (right.type() != type) {
      throw new IllegalArgumentException(type + " " + operator.symbol + " " + right.type());
    }
    if (type == BIG_NUMBER) {
      return Calls.strict(
          operator.symbol,
          type,
          () ->
              (arguments, row, out) -> {
                if (!operator.onShortDecimals(arguments[0], arguments[1], row, out)) {
                  Decimals.write(
                      operator.onBigNumbers(
                          Decimals.read(arguments[0], row), Decimals.read(arguments[1], row)),
                      out);
                }
              },
          left,
          right);
    }
    Call.Factory kernel =
        type == INTEGER
            ? () ->
                (arguments, size, failures) ->
                    integers(operator, arguments[0], arguments[1], size, failures)
            : () ->
                (arguments, size, failures) -> numbers(operator, arguments[0], arguments[1], size);
    return new Call(operator.symbol, type, kernel, List.of(left, right));
  }

  private static Vector integers(
      Operator operator, Vector left, Vector right, int size, Failures failures) {
    VectorBuilder out = new VectorBuilder(INTEGER, size);
    for (int row = 0; row < size; row++) {
      if (left.isNull(row) || right.isNull(row)) {
        out.addNull();
        continue;
      }
      long first = left.getLong(row);
      long second = right.getLong(row);
      try {
        out.addLong(operator.onIntegers(first, second));
      } catch (ArithmeticException e) {
        failures.report(
            row,
            second == 0
                ? divisionByZero(first)
                : Decimals.overflow(first + " " + operator.symbol + " " + second));
        out.addNull();
      }
    }
    return out.build();
  }

  private static Vector numbers(Operator operator, Vector left, Vector right, int size) {
    VectorBuilder out = new VectorBuilder(NUMBER, size);
    for (int row = 0; row < size; row++) {
      if (left.isNull(row) || right.isNull(row)) {
        out.addNull();
      } else {
        out.addDouble(operator.onNumbers(left.getDouble(row), right.getDouble(row)));
      }
    }
    return out.build();
  }

  private static BigDecimal divisor(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw divisionByZero(dividend.toPlainString());
    }
    return divisor;
  }

  private static MainBeamException divisionByZero(Object dividend) {
    return new MainBeamException(BAD_VALUE, "cannot divide " + dividend + " by zero")
        .withFix("filter such rows out first, or turn the zero into null");
  }
}
