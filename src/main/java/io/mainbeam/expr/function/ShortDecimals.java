package io.mainbeam.expr.function;

import com.google.common.math.LongMath;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.VectorBuilder;

/**
 * Exact arithmetic on BigNumbers whose digits fit in a long. Each method adds nothing where the
 * result's would not.
 */
final class ShortDecimals {
  private static final int LONGEST_SHIFT = 18;
  private static final long NO_FIT = Long.MIN_VALUE;

  private ShortDecimals() {}

  static boolean add(long left, int leftScale, long right, int rightScale, VectorBuilder out) {
    int scale = Math.max(leftScale, rightScale);
    long first = shifted(left, scale - leftScale);
    long second = shifted(right, scale - rightScale);
    long sum = first + second;
    return first != NO_FIT
        && second != NO_FIT
        && ((first ^ sum) & (second ^ sum)) >= 0
        && write(sum, scale, out);
  }

  static boolean multiply(long left, int leftScale, long right, int rightScale, VectorBuilder out) {
    return write(product(left, right), leftScale + rightScale, out);
  }

  /** Only a quotient that ends is exact. */
  static boolean divide(long left, int leftScale, long right, int rightScale, VectorBuilder out) {
    int scale = leftScale - rightScale;
    for (long digits = left;
        right != 0 && digits != NO_FIT;
        digits = product(digits, 10), scale++) {
      if (digits % right == 0) {
        return write(digits / right, scale, out);
      }
    }
    return false;
  }

  private static boolean write(long digits, int scale, VectorBuilder out) {
    if (digits == NO_FIT || Math.abs(scale) > Decimals.LARGEST_SCALE - LONGEST_SHIFT) {
      return false;
    }
    Decimals.write(digits, scale, out);
    return true;
  }

  private static long shifted(long digits, int places) {
    return places > LONGEST_SHIFT ? NO_FIT : product(digits, LongMath.pow(10, places));
  }

  private static long product(long left, long right) {
    long low = left * right;
    return Math.multiplyHigh(left, right) == low >> (Long.SIZE - 1) ? low : NO_FIT;
  }
}
