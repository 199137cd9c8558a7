package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs jobs whose data exceeds the heap, each in a JVM of its own. */
class SmallHeapTest {
  @TempDir Path directory;

  @Test
  void groupsAndComputesAMedianOnManyThreads() throws IOException, InterruptedException {
    writeInput("", 1_000_001, row -> row + "\n", "");
    runJob(
        8,
        """
        --- read in ${DIR}/in: n Integer 0
        --- transform median: MemoryGroupBy
        <fields><field><aggregate>m</aggregate><subject>n</subject><type>MEDIAN</type></field>
        <field><aggregate>c</aggregate><subject>n</subject><type>COUNT_ALL</type></field></fields>
        --- expect out
        500000;1000001
        """);
  }

  @Test
  void streamsAndSortsLargeXmlValues() throws IOException, InterruptedException {
    String padding = "x".repeat(100_000);
    writeInput(
        "<r>", 1000, row -> "<o><n>%s</n><v>%s</v></o>".formatted(row, row + padding), "</r>");
    runJob(
        2,
        """
        --- transform xml: getXMLData
        <file><name>${DIR}/in</name></file><loopxpath>/r/o</loopxpath>
        <fields><field><name>n</name><xpath>n</xpath></field><field><name>v</name><xpath>v</xpath></field></fields>
        --- transform sort: SortRows
        <fields><field><name>n</name><ascending>N</ascending></field></fields>
        --- transform unique: Unique
        <fields><field><name>v</name></field></fields>
        --- transform count: MemoryGroupBy
        <fields><field><aggregate>c</aggregate><subject>v</subject><type>COUNT_ALL</type></field></fields>
        --- expect out
        1000
        """);
  }

  private void writeInput(String prefix, int rowCount, IntFunction<String> rows, String suffix)
      throws IOException {
    try (Writer writer = Files.newBufferedWriter(directory.resolve("in"))) {
      writer.write(prefix);
      for (int row = 0; row < rowCount; row++) {
        writer.write(rows.apply(row));
      }
      writer.write(suffix);
    }
  }

  private void runJob(int coreCount, String sections) throws IOException, InterruptedException {
    CaseFile job = new CaseFile(sections, directory);
    Shell java =
        Shell.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx96m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ActiveProcessorCount=" + coreCount,
            "-cp",
            System.getProperty("java.class.path"),
            "MainBeam");
    assertThat(job.on(java, "Local").run(true)).doesNotContain("OutOfMemory");
    job.assertExpected("a heap of 96 MB");
  }
}
