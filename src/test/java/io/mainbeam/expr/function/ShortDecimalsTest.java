package io.mainbeam.expr.function;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ShortDecimalsTest {
  private final SplittableRandom random = new SplittableRandom(2);

  @Test
  void resultsAreThoseOfBigDecimal() {
    for (int trial = 0; trial < 20_000; trial++) {
      BigDecimal left = number();
      BigDecimal right = number();
      Literal first = new Literal(BIG_NUMBER, left);
      Literal second = new Literal(BIG_NUMBER, right);
      assertGives(Arithmetic.add(first, second), left.add(right));
      assertGives(Arithmetic.subtract(first, second), left.subtract(right));
      assertGives(Arithmetic.multiply(first, second), left.multiply(right));
      if (right.signum() != 0) {
        assertGives(Arithmetic.divide(first, second), left.divide(right, MathContext.DECIMAL128));
      }
    }
  }

  private static void assertGives(Expression calculation, BigDecimal expected) {
    assertThat(Literal.evaluate(calculation).value())
        .as("%s", calculation)
        .isEqualTo(expected.stripTrailingZeros());
  }

  private BigDecimal number() {
    long[] edges = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 8, 125};
    long digits =
        random.nextInt(4) == 0
            ? edges[random.nextInt(edges.length)]
            : random.nextLong() >> random.nextInt(64);
    return BigDecimal.valueOf(digits, random.nextInt(-3, random.nextBoolean() ? 4 : 25));
  }
}
