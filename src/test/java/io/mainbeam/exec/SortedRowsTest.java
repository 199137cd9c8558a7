package io.mainbeam.exec;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortedRowsTest {
  private static final int ROW_COUNT = 500;
  private static final int BLOCK_ROWS = 64;

  /** A retried task may have another budget, and must still cut the same segments. */
  @Test
  void blocksAreBoundedInBytesAndIndependentOfTheBudget() {
    List<List<Long>> inMemory = sortKeys(Long.MAX_VALUE);

    assertThat(inMemory.stream().flatMap(List::stream))
        .containsExactlyElementsOf(LongStream.range(0, ROW_COUNT).boxed().toList());
    assertThat(inMemory).allMatch(block -> block.size() < BLOCK_ROWS);
    assertThat(sortKeys(1 << 20)).isEqualTo(inMemory);
  }

  private static List<List<Long>> sortKeys(long maxBytes) {
    SortedRows rows = new SortedRows(List.of(INTEGER, STRING), 0, () -> maxBytes, BLOCK_ROWS);
    List<List<Long>> blocks = new ArrayList<>();
    try (PacketBuffer disk = new PacketBuffer(0)) {
      for (int row = 0; row < ROW_COUNT; row++) {
        Vector key = Vector.ofLongs(new long[] {row * 7919L % ROW_COUNT});
        Vector text = STRING.vectorOf(List.of("x".repeat(20_000 + row * 31)));
        rows.add(new Block(new Vector[] {key, text}, 1), disk);
      }
      for (Block block : rows.inOrder(new int[] {0, 1})) {
        blocks.add(IntStream.range(0, block.size()).mapToObj(block.columns()[0]::getLong).toList());
      }
    }
    return blocks;
  }
}
