package io.mainbeam.value;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Seeded properties of the order, the row encoding and the key table, for every way a value is
 * held.
 */
class VectorsTest {
  private static final int ROWS = 300;
  private final SplittableRandom random = new SplittableRandom(5);

  private List<Object> values(ValueType type) {
    List<String> letters = List.of("", "a", "b", "\0", "\1", "é", "\uFFFD", "😀", "abcdefgh");
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      long number = random.nextLong() >> random.nextInt(64);
      values.add(
          random.nextInt(10) == 0
              ? null
              : switch (type) {
                case INTEGER -> number;
                case NUMBER -> number == -1 ? -0.0 : number / 4.0;
                case BIG_NUMBER ->
                    BigDecimal.valueOf(number, random.nextInt(-2, 4))
                        .pow(random.nextInt(1, 4))
                        .stripTrailingZeros();
                case TIMESTAMP -> Instant.EPOCH.plusNanos(number);
                default ->
                    random.ints(3, 0, letters.size()).mapToObj(letters::get).collect(joining());
              });
    }
    return values;
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER", "TIMESTAMP", "STRING"})
  @SuppressWarnings("unchecked")
  void comparisonsAndSortKeysFollowJavasOrder(ValueType type) {
    List<Object> values = values(type);
    Vector vector = type.vectorOf(values);
    Comparator<Object> order =
        Comparator.nullsFirst((left, right) -> ((Comparable<Object>) left).compareTo(right));
    for (int left = 0; left < ROWS; left++) {
      for (int right = 0; right < left; right++) {
        int expected = Integer.signum(order.compare(values.get(left), values.get(right)));
        assertThat(
                List.of(
                    Integer.signum(type.compare(vector, left, vector, right)),
                    Integer.signum(
                        Arrays.compareUnsigned(key(type, vector, left), key(type, vector, right))),
                    vector.sameAt(left, vector, right)))
            .as("%s and %s", values.get(left), values.get(right))
            .isEqualTo(List.of(expected, expected, expected == 0));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER", "TIMESTAMP", "STRING"})
  void blocksSurviveTheEncoding(ValueType type) {
    List<Object> values = values(type);
    Vector decoded =
        BlockCodec.decode(BlockCodec.encode(new Block(new Vector[] {type.vectorOf(values)}, ROWS)))
            .columns()[0];
    assertThat(
            IntStream.range(0, ROWS)
                .mapToObj(row -> decoded.isNull(row) ? null : type.read(decoded, row)))
        .containsExactlyElementsOf(values);
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER", "TIMESTAMP", "STRING"})
  void rowsSurvivePacking(ValueType type) {
    List<Object> values = values(type);
    List<String> texts = IntStream.range(0, ROWS).mapToObj("x"::repeat).toList();
    PackedRows packing = new PackedRows(List.of(ValueType.STRING, type), 0);
    Block packed =
        packing.pack(
            new Block(
                new Vector[] {ValueType.STRING.vectorOf(texts), type.vectorOf(values)}, ROWS));
    int[] picks = random.ints(ROWS, -1, ROWS).toArray();

    Vector[] columns = packing.unpack(packed.fetch(picks, ROWS)).columns();

    for (int row = 0; row < ROWS; row++) {
      assertThat(columns[0].isNull(row) ? null : columns[0].getText(row))
          .isEqualTo(picks[row] < 0 ? null : texts.get(picks[row]));
      assertThat(columns[1].isNull(row) ? null : type.read(columns[1], row))
          .isEqualTo(picks[row] < 0 ? null : values.get(picks[row]));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER", "STRING"})
  void ranksSortAsTheirBytesDo(ValueType type) {
    Vector values = type.vectorOf(values(type));
    for (int size : new int[] {0, 1, 2, 50, 20_000}) {
      VectorBuilder keys = new VectorBuilder(ValueType.BINARY, size);
      for (int row = 0; row < size; row++) {
        for (int choices : new int[] {2, 1, 1, 1, 1, 5, ROWS}) {
          SortKeys.write(type, values, random.nextInt(choices), keys.bytes());
        }
        keys.endBytes();
      }
      Vector numbers =
          Vector.ofLongs(random.longs(size).map(number -> number >> random.nextInt(64)).toArray());
      for (Vector ranks : List.of(keys.build(), numbers)) {
        assertThat(RankSort.rowsInOrder(ranks, size))
            .isEqualTo(
                IntStream.range(0, size)
                    .boxed()
                    .sorted((left, right) -> RankOrder.compare(ranks, left, ranks, right))
                    .mapToInt(row -> row)
                    .toArray());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "STRING"})
  void ranksFindTheirPlaceAmongBounds(ValueType type) {
    Vector ranks = type.vectorOf(values(type).stream().filter(Objects::nonNull).toList());
    int size = ROWS / 2;
    for (int count = 0; count < 40; count++) {
      Vector bounds = ranks.gather(RankSort.rowsInOrder(ranks, count), count);
      int[] places = IntStream.range(0, count).toArray();

      assertThat(RankOrder.countBelow(bounds, count, ranks, size))
          .isEqualTo(
              IntStream.range(0, size)
                  .map(row ->
                      (int)
                          IntStream.of(places)
                              .filter(bound -> RankOrder.compare(bounds, bound, ranks, row) < 0)
                              .count())
                  .toArray());
    }
  }

  // So many keys that some share the 32 bits of hash that the table keeps.
  @Test
  void theKeyTableNumbersKeysAsAMapDoes() {
    KeyTable table = new KeyTable(List.of(INTEGER));
    Map<Long, Integer> numbers = new HashMap<>();
    for (int round = 0; round < 12; round++) {
      long[] keys = random.longs(100_000, 0, 600_000).toArray();
      Block block = new Block(new Vector[] {Vector.ofLongs(keys)}, keys.length);
      assertThat(table.find(block))
          .isEqualTo(
              Arrays.stream(keys)
                  .mapToInt(key -> numbers.getOrDefault(key, KeyTable.ABSENT))
                  .toArray());
      assertThat(table.findOrAdd(block))
          .isEqualTo(
              Arrays.stream(keys)
                  .mapToInt(key -> numbers.computeIfAbsent(key, fresh -> numbers.size()))
                  .toArray());
    }
  }

  private static byte[] key(ValueType type, Vector vector, int row) {
    ByteSink out = new ByteSink(0);
    SortKeys.write(type, vector, row, out);
    return out.toArray();
  }
}
