package io.mainbeam.expr.aggregate;

import static io.mainbeam.value.ValueType.BINARY;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CollectNumbersTest {
  private static final Column ENTRIES = new Column(0, "entries", BINARY);
  private static final List<Double> PERCENTS = List.of(0.1, 25.0, 50.0, 99.9, 100.0);

  @Test
  void selectionKeepsEveryDeclaredPercentile() {
    CollectNumbers reducer = new CollectNumbers();
    PERCENTS.forEach(reducer::addPercent);
    for (int seed = 0; seed < 50; seed++) {
      Random random = new Random(seed);
      VectorBuilder entries = new VectorBuilder(BINARY, 1);
      for (int index = 0; index <= seed * seed; index++) {
        double number = seed % 2 == 0 ? random.nextGaussian() * 1e6 : random.nextInt(20) - 10;
        Entries.writeNumber(
            Double.doubleToLongBits(number), 1 + random.nextInt(3), entries.bytes());
      }
      entries.endBytes();
      entries.addNull();
      Block all = new Block(new Vector[] {entries.build()}, 2);

      Block selected = reducer.reduceInPasses(List.of(all));

      for (double percent : PERCENTS) {
        for (Expression reader :
            List.of(Entries.percentile(ENTRIES, percent), Entries.nearestRank(ENTRIES, percent))) {
          assertThat(evaluateFirstRow(reader, selected))
              .as("seed %s, percent %s", seed, percent)
              .isEqualTo(evaluateFirstRow(reader, all));
        }
      }
    }
  }

  private static double evaluateFirstRow(Expression reader, Block block) {
    return reader.compile(List.of(ENTRIES)).evaluate(block, Failures.THROW).getDouble(0);
  }
}
