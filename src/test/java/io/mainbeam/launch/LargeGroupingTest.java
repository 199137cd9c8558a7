package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeGroupingTest {
  private static final int GROUPS = 3000;

  /**
   * The plan cannot know how many rows a split makes, so a few buckets get far more groups than
   * fit.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void groupsThatOutgrowTheirBucketAreWhole(int step, @TempDir Path folder) throws IOException {
    String numbers =
        IntStream.range(0, 3 * GROUPS)
            .mapToObj(place -> "k" + place / step % (GROUPS / step))
            .collect(joining(","));
    Map<String, Long> counts =
        Stream.of(numbers.split(","))
            .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
    CaseFile job =
        new CaseFile(
            """
            --- read in: list String
            %s
            --- transform split: SplitFieldToRows3
            <splitfield>list</splitfield><delimiter>,</delimiter><newfield>key</newfield>
            --- transform count: MemoryGroupBy
            <group><field><name>key</name></field></group>
            <fields><field><aggregate>n</aggregate><subject>key</subject><type>COUNT_ALL</type></field></fields>
            --- expect out
            %s
            """
                .formatted(numbers, Joiner.on('\n').withKeyValueSeparator(';').join(counts)),
            folder);

    new Launcher(job.request("Local", new Tuning(16, 1 << 20, 1 << 20, 1024, 0, true)), line -> {})
        .run();

    job.assertExpected("Local");
  }
}
