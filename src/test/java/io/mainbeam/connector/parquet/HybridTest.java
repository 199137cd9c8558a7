package io.mainbeam.connector.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.value.ByteSink;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HybridTest {
  @Test
  void readsBackRunsAndPackedBitsOfEveryWidth() {
    Random random = new Random(1);
    for (int width = 1; width < Integer.SIZE; width++) {
      int[] numbers = new int[500 + random.nextInt(9)];
      for (int from = 0, to; from < numbers.length; from = to) {
        to =
            Math.min(numbers.length, from + 1 + (random.nextInt(10) == 0 ? random.nextInt(80) : 0));
        Arrays.fill(numbers, from, to, random.nextInt() >>> (Integer.SIZE - width));
      }
      ByteSink bytes = new ByteSink(0);
      Hybrid.write(numbers, numbers.length, width, bytes);
      Hybrid reader = new Hybrid(bytes.reserve(0), 0, bytes.size(), width);
      for (int from = 0; from < numbers.length; from += 37) {
        int[] read = new int[Math.min(37, numbers.length - from)];
        reader.read(read, read.length);
        assertThat(read).isEqualTo(Arrays.copyOfRange(numbers, from, from + read.length));
      }
      assertThatThrownBy(() -> reader.read(new int[8], 8)).hasMessageContaining("ends too early");
    }
  }
}
