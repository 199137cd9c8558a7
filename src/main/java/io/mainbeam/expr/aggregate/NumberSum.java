package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.NUMBER;

import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Reducer;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;

/**
 * Adds Numbers with twice their precision, so that the order of the rows does not show. Its two
 * columns are the rounded sum and what rounding left out, which for a plain value is 0.
 */
public record NumberSum() implements Reducer {
  public static Expression average(Expression sum, Expression count) {
    return Calls.strict(
        "average",
        NUMBER,
        () ->
            (arguments, row, out) ->
                out.addDouble(arguments[0].getDouble(row) / (double) arguments[1].getLong(row)),
        sum,
        count);
  }

  /** What {@code first + second} loses when it is rounded to {@code sum}: Knuth's two-sum. */
  public static double lost(double first, double second, double sum) {
    double secondPart = sum - first;
    return (first - (sum - secondPart)) + (second - secondPart);
  }

  @Override
  public String name() {
    return "sum";
  }

  @Override
  public Accumulator newAccumulator() {
    return new Accumulator() {
      // Each group's sum and remainder side by side, to share a cache line.
      private double[] pairs = new double[0];

      private boolean[] seen = new boolean[0];

      @Override
      public void add(Block rows, int[] groups, int groupCount) {
        if (groupCount > seen.length) {
          seen = Arrays.copyOf(seen, Capacity.forGroups(groupCount));
          pairs = Arrays.copyOf(pairs, 2 * seen.length);
        }
        Vector values = rows.columns()[0];
        Vector remainders = rows.columns()[1];
        for (int row = 0; row < rows.size(); row++) {
          if (values.isNull(row)) {
            continue;
          }
          int at = 2 * groups[row];
          double value = values.getDouble(row);
          double before = pairs[at];
          double sum = before + value;
          pairs[at] = sum;
          pairs[at + 1] += lost(before, value, sum) + remainders.getDouble(row);
          seen[groups[row]] = true;
        }
      }

      @Override
      public Block results(int from, int to) {
        VectorBuilder sums = new VectorBuilder(NUMBER, to - from);
        VectorBuilder remainders = new VectorBuilder(NUMBER, to - from);
        for (int group = from; group < to; group++) {
          if (!seen[group]) {
            sums.addNull();
            remainders.addNull();
            continue;
          }
          double rough = pairs[2 * group];
          // Beside an infinity the remainder is NaN, which must not spread to the sum.
          double remainder = Double.isFinite(pairs[2 * group + 1]) ? pairs[2 * group + 1] : 0;
          double sum = rough + remainder;
          sums.addDouble(sum);
          remainders.addDouble(Double.isFinite(sum) ? lost(rough, remainder, sum) : 0);
        }
        return new Block(new Vector[] {sums.build(), remainders.build()}, to - from);
      }

      @Override
      public long sizeInBytes() {
        return seen.length * (2L * Double.BYTES + 1);
      }
    };
  }
}
