package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleAheadTest {
  private static final Tuning SMALL = new Tuning(16, 8192, 1 << 15, 1 << 15, 0, true);

  @TempDir Path folder;

  private CaseFile job(String moreLines) throws IOException {
    IntFunction<String> line = number -> number + ";\"a\nb\"\n";
    return new CaseFile(
        "--- read in: n Integer 0, text String\n"
            + IntStream.range(0, 20_000).mapToObj(line).collect(joining())
            + moreLines
            + """
            --- transform some: FilterRows
            <compare><condition><leftvalue>n</leftvalue><function>&gt;</function><value><type>Integer</type><text>499</text></value></condition></compare>
            --- transform sort: SortRows
            <fields><field><name>n</name><ascending>N</ascending></field></fields>
            --- expect-in-order out
            """
            + IntStream.range(0, 19_500).map(row -> 19_999 - row).mapToObj(line).collect(joining()),
        folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Direct"})
  void rowsAreSortedAndCountedOnce(String engine) throws IOException {
    CaseFile job = job("");
    Launcher launcher = new Launcher(job.request(engine, SMALL), line -> {});

    assertThat(launcher.explain()).contains("takes its ranges from");
    assertThat(launcher.run().toString().replaceAll(" +", " ")).contains("some 20,000 19,500 0");
    job.assertExpected(engine);
  }

  /** Pieces within a long cell take its lines for records, which have no number. */
  @Test
  void aMisreadSampleChangesNoRow() throws IOException {
    CaseFile job = job("0;\"" + "no;number\n".repeat(4000) + "\"\n");
    Launcher launcher = new Launcher(job.request("Local", SMALL), line -> {});

    assertThat(launcher.explain()).contains("takes its ranges from");
    launcher.run();
    job.assertExpected("Local");
  }

  @Test
  void theFirstBadLineIsNamed() throws IOException {
    CaseFile job = job("first;c\n" + "later;c\n".repeat(500));

    assertThatThrownBy(new Launcher(job.request("Local", SMALL), line -> {})::run)
        .hasMessageContaining("in.txt:40001")
        .hasMessageContaining("\"first\"");
  }
}
