package io.mainbeam.expr.predicate;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.expr.Call;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.util.Arrays;
import java.util.List;

/** The ways to compare two values. Null equals null, and is less than anything else. */
public enum Comparison {
  EQUAL("=", false, true, false),
  NOT_EQUAL("<>", true, false, true),
  LESS("<", true, false, false),
  AT_MOST("<=", true, true, false),
  GREATER(">", false, false, true),
  AT_LEAST(">=", false, true, true);

  private final String symbol;
  private final boolean whenLess;
  private final boolean whenEqual;
  private final boolean whenGreater;

  Comparison(String symbol, boolean whenLess, boolean whenEqual, boolean whenGreater) {
    this.symbol = symbol;
    this.whenLess = whenLess;
    this.whenEqual = whenEqual;
    this.whenGreater = whenGreater;
  }

  /**
   * Compares as Hop does: in the left side's type and collation, except for an Integer against a
   * Number.
   */
  public Expression of(Operand left, Operand right) {
    if (!Collations.isExact(left)) {
      Expression text = right.as(left.type());
      Expression key = Collations.key(left.with(text));
      return of(Collations.key(left), text instanceof Literal ? Literal.evaluate(key) : key);
    }
    ValueType type = left.type() == INTEGER && right.type() == NUMBER ? NUMBER : left.type();
    Expression second = right.with(right.as(type)).comparable();
    Operand first = left.with(left.as(type));
    // Empty text differs from such a constant whether it counts as null or not.
    return of(isEquality() && isFilled(second) ? first.expression() : first.comparable(), second);
  }

  /** Compares two values of one type. */
  public Expression of(Expression left, Expression right) {
    ValueType type = left.type();
    Call.Factory factory;
    if (!isEquality()) {
      factory = () -> (arguments, size, failures) -> order(type, arguments[0], arguments[1], size);
    } else if (!isFilled(right)) {
      factory = () -> (arguments, size, failures) -> same(arguments[0], arguments[1], size);
    } else if (type.isStoredAsBytes()) {
      factory =
          () ->
              (arguments, size, failures) ->
                  sameBytes(arguments[0], arguments[1].getBytes(0), size);
    } else {
      factory =
          () ->
              (arguments, size, failures) -> sameSlot(arguments[0], arguments[1].getLong(0), size);
    }
    return new Call(symbol, BOOLEAN, factory, List.of(left, right));
  }

  private boolean isEquality() {
    return whenLess == whenGreater;
  }

  private static boolean isFilled(Expression value) {
    return value instanceof Literal literal
        && literal.value() != null
        && !"".equals(literal.value());
  }

  private Vector order(ValueType type, Vector left, Vector right, int size) {
    long[] results = new long[size];
    for (int row = 0; row < size; row++) {
      int order = type.compare(left, row, right, row);
      results[row] = (order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater) ? 1 : 0;
    }
    return Vector.ofLongs(results);
  }

  private Vector same(Vector left, Vector right, int size) {
    long[] results = new long[size];
    for (int row = 0; row < size; row++) {
      results[row] = left.sameAt(row, right, row) == whenEqual ? 1 : 0;
    }
    return Vector.ofLongs(results);
  }

  private Vector sameSlot(Vector values, long constant, int size) {
    long[] results = new long[size];
    long unequal = whenEqual ? 0 : 1;
    for (int row = 0; row < size; row++) {
      long difference = values.getLong(row) ^ constant;
      results[row] = values.isNull(row) ? unequal : unequal ^ isZero(difference);
    }
    return Vector.ofLongs(results);
  }

  /** Gives 1 or 0 with no branch on the data, which the processor could not predict. */
  private static long isZero(long value) {
    return (~value & (value - 1)) >>> (Long.SIZE - 1);
  }

  private Vector sameBytes(Vector values, byte[] constant, int size) {
    long[] results = new long[size];
    byte[] heap = values.heap();
    int length = constant.length;
    if (length > 0 && length < Long.BYTES) {
      long word = Words.partial(constant, 0, length);
      long unequal = whenEqual ? 0 : 1;
      // Null has no bytes.
      for (int row = 0; row < size; row++) {
        int found = values.length(row);
        long difference =
            (Words.partial(heap, values.start(row), found & (Long.BYTES - 1)) ^ word)
                | (found ^ length);
        results[row] = unequal ^ isZero(difference);
      }
    } else {
      for (int row = 0; row < size; row++) {
        boolean same =
            values.length(row) == length
                && !values.isNull(row)
                && Arrays.equals(heap, values.start(row), values.end(row), constant, 0, length);
        results[row] = same == whenEqual ? 1 : 0;
      }
    }
    return Vector.ofLongs(results);
  }
}
