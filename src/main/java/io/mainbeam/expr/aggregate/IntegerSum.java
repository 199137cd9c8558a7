package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Reducer;
import io.mainbeam.value.Block;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Adds Integers in 128 bits, so that only the total has to fit. Its two columns are the sum as it
 * wraps around and the number of times that it did, which for a plain value is 0.
 */
public record IntegerSum() implements Reducer {
  /** The sum, or an error that names the field. */
  public static Expression total(Expression sum, Expression wraps, String field) {
    return Calls.strict(
        "total",
        INTEGER,
        () ->
            (arguments, row, out) -> {
              if (arguments[1].getLong(row) != 0) {
                throw Decimals.overflow("the sum of " + MainBeamException.quote(field));
              }
              out.addLong(arguments[0].getLong(row));
            },
        sum,
        wraps);
  }

  /** The average without its fraction, as in Hop. It always fits. */
  public static Expression average(Expression sum, Expression wraps, Expression count) {
    return Calls.strict(
        "average",
        INTEGER,
        () ->
            (arguments, row, out) -> {
              long low = arguments[0].getLong(row);
              long high = arguments[1].getLong(row);
              long divisor = arguments[2].getLong(row);
              out.addLong(
                  high == 0
                      ? low / divisor
                      : BigInteger.valueOf(high)
                          .shiftLeft(Long.SIZE)
                          .add(BigInteger.valueOf(low))
                          .divide(BigInteger.valueOf(divisor))
                          .longValueExact());
            },
        sum,
        wraps,
        count);
  }

  @Override
  public String name() {
    return "sum";
  }

  @Override
  public Accumulator newAccumulator() {
    return new Accumulator() {
      // Each group's sum and wraps side by side, to share a cache line.
      private long[] pairs = new long[0];

      private boolean[] seen = new boolean[0];

      @Override
      public void add(Block rows, int[] groups, int groupCount) {
        if (groupCount > seen.length) {
          seen = Arrays.copyOf(seen, Capacity.forGroups(groupCount));
          pairs = Arrays.copyOf(pairs, 2 * seen.length);
        }
        Vector values = rows.columns()[0];
        Vector wraps = rows.columns()[1];
        for (int row = 0; row < rows.size(); row++) {
          if (values.isNull(row)) {
            continue;
          }
          int at = 2 * groups[row];
          long value = values.getLong(row);
          long before = pairs[at];
          long sum = before + value;
          boolean wrapped = ((before ^ sum) & (value ^ sum)) < 0;
          pairs[at] = sum;
          pairs[at + 1] += wraps.getLong(row) + (wrapped ? Long.signum(value) : 0);
          seen[groups[row]] = true;
        }
      }

      @Override
      public Block results(int from, int to) {
        VectorBuilder sums = new VectorBuilder(INTEGER, to - from);
        VectorBuilder wraps = new VectorBuilder(INTEGER, to - from);
        for (int group = from; group < to; group++) {
          if (seen[group]) {
            sums.addLong(pairs[2 * group]);
            wraps.addLong(pairs[2 * group + 1]);
          } else {
            sums.addNull();
            wraps.addNull();
          }
        }
        return new Block(new Vector[] {sums.build(), wraps.build()}, to - from);
      }

      @Override
      public long sizeInBytes() {
        return seen.length * (2L * Long.BYTES + 1);
      }
    };
  }
}
