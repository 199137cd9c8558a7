package io.mainbeam.expr.running;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.expr.Running;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunningTest {
  private static final int ROUNDS = 200;

  record Subject(Running function, List<ValueType> types, Function<Random, Object> value) {
    @Override
    public String toString() {
      return function.toString();
    }
  }

  static List<Subject> subjects() {
    Function<Random, Object> text = random -> "t" + random.nextInt(100);
    Function<Random, Object> number =
        random -> random.nextInt(2001) / 100.0 * Math.pow(-10, random.nextInt(9));
    return List.of(
        new Subject(new Lag(0), List.of(STRING), text),
        new Subject(new Lag(3), List.of(STRING), text),
        new Subject(new Held(), List.of(STRING, BOOLEAN), text),
        new Subject(new RunningCount(), List.of(INTEGER), random -> (long) random.nextInt(2)),
        new Subject(new RunningIntegerSum(), List.of(INTEGER), random -> random.nextLong() >> 8),
        new Subject(new RunningNumberSum(), List.of(NUMBER), number),
        new Subject(
            new RunningDecimalSum(),
            List.of(BIG_NUMBER),
            random -> BigDecimal.valueOf(random.nextLong(), random.nextInt(20))),
        new Subject(new MovingAverage(1), List.of(NUMBER), number),
        new Subject(new MovingAverage(4), List.of(NUMBER), number));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void cutsChangeNoValue(Subject subject) {
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      Block run = run(subject, random);
      assertThat(inPieces(subject, run, () -> 1 + random.nextInt(6)))
          .as("round %s", round)
          .isEqualTo(scan(subject, run.slice(0, 0), run, false));
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void anEarlierRunChangesNoValue(Subject subject) {
    Random random = new Random(2);
    for (int round = 0; round < ROUNDS; round++) {
      Block run = run(subject, random);
      assertThat(scan(subject, run(subject, random), run, true))
          .as("round %s", round)
          .isEqualTo(scan(subject, run.slice(0, 0), run, false));
    }
  }

  @Test
  void aPieceMayOverflowWhereNoSumDoes() {
    Subject sum = new Subject(new RunningIntegerSum(), List.of(INTEGER), Random::nextLong);
    long most = Long.MAX_VALUE;
    Block run = new Block(new Vector[] {Vector.ofLongs(new long[] {0, -most, most, most, -1})}, 5);
    assertThat(inPieces(sum, run, () -> 2)).containsExactly(0L, -most, 0L, most, most - 1);
  }

  /** As the workers do it: each piece is condensed alone, and then with those before it. */
  private static List<@Nullable Object> inPieces(Subject subject, Block run, IntSupplier lengths) {
    Running function = subject.function();
    List<@Nullable Object> values = new ArrayList<>();
    Block carry = run.slice(0, 0);
    while (values.size() < run.size()) {
      Block piece =
          run.slice(values.size(), Math.min(run.size(), values.size() + lengths.getAsInt()));
      values.addAll(scan(subject, carry, piece, false));
      Block tail = BlockCodec.decode(BlockCodec.encode(function.condense(piece)));
      carry = function.condense(carry.then(tail));
    }
    return values;
  }

  private static List<@Nullable Object> scan(
      Subject subject, Block before, Block rows, boolean startsRun) {
    Block all = before.then(rows);
    boolean[] starts = new boolean[all.size()];
    starts[before.size()] = startsRun;
    starts[0] = true;
    Vector result = subject.function().scan(all, starts);
    List<@Nullable Object> values = new ArrayList<>();
    for (int row = before.size(); row < all.size(); row++) {
      values.add(result.isNull(row) ? null : subject.types().get(0).read(result, row));
    }
    return values;
  }

  private static Block run(Subject subject, Random random) {
    int size = 1 + random.nextInt(40);
    double nulls = random.nextDouble();
    List<Vector> columns = new ArrayList<>();
    for (ValueType type : subject.types()) {
      VectorBuilder out = new VectorBuilder(type, size);
      for (int row = 0; row < size; row++) {
        Object value = type == BOOLEAN ? random.nextBoolean() : subject.value().apply(random);
        type.write(random.nextDouble() < nulls ? null : value, out);
      }
      columns.add(out.build());
    }
    return new Block(columns.toArray(Vector[]::new), size);
  }
}
