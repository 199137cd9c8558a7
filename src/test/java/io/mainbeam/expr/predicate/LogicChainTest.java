package io.mainbeam.expr.predicate;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Expression;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogicChainTest {
  private static final int ROW_COUNT = 50;

  @ParameterizedTest
  @ValueSource(ints = {65, 128, 200})
  void matchesNestedOperatorsInResultsAndFailures(int termCount) {
    Random random = new Random(termCount);
    Expression first = createTest(random, -1);
    Expression nested = first;
    List<LogicChain.Term> terms = new ArrayList<>();
    for (int index = 0; index < termCount; index++) {
      terms.add(
          new LogicChain.Term(
              List.of(LogicChain.Operator.values()).get(random.nextInt(3)),
              createTest(random, index)));
      nested = LogicChain.joinTerms(nested, List.of(terms.get(index)));
    }

    assertThat(evaluateRows(LogicChain.joinTerms(first, terms))).isEqualTo(evaluateRows(nested));
  }

  /** A test with random results, which fails in one row. */
  private static Expression createTest(Random random, int index) {
    long[] results = random.longs(ROW_COUNT, 0, 2).toArray();
    int failingRow = random.nextInt(ROW_COUNT);
    return new Call(
        "test",
        BOOLEAN,
        () ->
            (arguments, size, failures) -> {
              failures.report(failingRow, new MainBeamException(BAD_SETTING, "term " + index));
              return Vector.ofLongs(results);
            },
        List.of());
  }

  private static List<String> evaluateRows(Expression expression) {
    List<String> events = new ArrayList<>();
    Vector results =
        expression
            .compile(List.of())
            .evaluate(
                new Block(new Vector[0], ROW_COUNT),
                (row, cause) -> events.add(row + ": " + cause.getMessage()));
    IntStream.range(0, ROW_COUNT).forEach(row -> events.add(row + " = " + results.isTrue(row)));
    return events;
  }
}
