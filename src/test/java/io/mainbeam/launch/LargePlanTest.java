package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LargePlanTest {
  @TempDir Path directory;

  @Test
  void filtersByThousandsOfConditions() throws IOException {
    runJob(
        """
        --- read in: k String
        k0
        k1
        k2
        k2998
        k2999
        --- transform keep: FilterRows
        <compare><condition><conditions>%s</conditions></condition></compare>
        --- expect out
        k0
        k2
        k2998
        """
            .formatted(
                IntStream.range(0, 3000)
                    .mapToObj(index -> createCondition(index % 2 == 0 ? "OR" : "AND NOT", index))
                    .collect(joining())));
  }

  @Test
  @Timeout(60)
  void plansHundredsOfLookups() throws IOException {
    int lookupCount = 300;
    StringBuilder sections =
        new StringBuilder("--- read in: k String\na\n--- read prices: k String, p String\na;x\n");
    StringBuilder hops = new StringBuilder("--- hops\n");
    for (int index = 0; index < lookupCount; index++) {
      sections.append(
          """
          --- transform t%1$s: StreamLookup
          <from>prices</from><lookup><key><name>k</name><field>k</field></key>
          <value><name>p</name><rename>p%1$s</rename></value></lookup>
          """
              .formatted(index));
      hops.append(
          "%2$s -> t%1$s\nprices -> t%1$s\n"
              .formatted(index, index == 0 ? "in" : "t" + (index - 1)));
    }
    runJob(
        "%s--- expect out\na%s\n%st%s -> out\n"
            .formatted(sections, ";x".repeat(lookupCount), hops, lookupCount - 1));
  }

  private static String createCondition(String operator, int index) {
    return """
    <condition><operator>%s</operator><leftvalue>k</leftvalue><function>=</function>
    <value><type>String</type><text>k%s</text></value></condition>
    """
        .formatted(operator, index);
  }

  private void runJob(String sections) throws IOException {
    CaseFile job = new CaseFile(sections, directory);
    job.launcher("Local").run();
    job.assertExpected("Local");
  }
}
