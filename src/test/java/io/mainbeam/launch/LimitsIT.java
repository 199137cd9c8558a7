package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input at and past each stated limit, in a small heap. */
class LimitsIT {
  @TempDir Path folder;

  private String run(CaseFile job, boolean succeeds) throws IOException, InterruptedException {
    String output = job.submit("Local", "-Xmx512m").run(succeeds);
    assertThat(output).doesNotContain("\tat ", "OutOfMemory");
    return output;
  }

  private CaseFile wideJob(int fields) throws IOException {
    String lines =
        (IntStream.range(0, fields).mapToObj(String::valueOf).collect(joining(";")) + "\n")
            .repeat(20);
    return new CaseFile(
        IntStream.range(0, fields)
                .mapToObj(field -> "f" + field + " Integer 0")
                .collect(joining(", ", "--- read in: ", "\n"))
            + lines
            + "--- expect out\n"
            + lines,
        folder);
  }

  @Test
  void fields() throws IOException, InterruptedException {
    CaseFile widest = wideJob(5000);
    run(widest, true);
    widest.assertExpected("the widest rows");
    assertThat(run(wideJob(100_000), false)).contains("limit of 5,000 fields");
  }

  @Test
  void aQuoteThatIsNeverClosedInAnArchiveLargerThanTheHeap()
      throws IOException, InterruptedException {
    CaseFile job =
        new CaseFile("--- read in ${DIR}/in.gz: a String, b String\n--- expect out\n", folder);
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream packed = new GZIPOutputStream(member)) {
      packed.write("c;d\n".repeat(1 << 20).getBytes(UTF_8));
    }
    try (OutputStream file = Files.newOutputStream(folder.resolve("in.gz"))) {
      GZIPOutputStream first = new GZIPOutputStream(file);
      first.write("a;b\nc;\"d\n".getBytes(UTF_8));
      first.finish();
      for (int left = 250; left > 0; left--) {
        member.writeTo(file);
      }
    }
    assertThat(run(job, false)).contains("in.gz:2", "limit of 16 MB", "never closed");
  }

  @Test
  void nestingInAPipeline() throws IOException, InterruptedException {
    CaseFile job =
        new CaseFile(
            "--- transform deep: Dummy\n" + "<a>".repeat(1_000_000) + "</a>".repeat(1_000_000),
            folder);
    assertThat(run(job, false)).contains("pipeline.hpl", "(200)");
  }

  private CaseFile chain(int length) throws IOException {
    String filter =
        "--- transform t%s: FilterRows\n"
            + "<compare><condition><leftvalue>a</leftvalue><function>IS NOT"
            + " NULL</function></condition></compare>\n";
    return new CaseFile(
        "--- read in: a String\nx\n"
            + IntStream.range(2, length).mapToObj(filter::formatted).collect(joining())
            + "--- expect out\nx\n",
        folder);
  }

  @Test
  void transformsInAChain() throws IOException, InterruptedException {
    CaseFile longest = chain(500);
    longest.submit("Spark").run(true);
    longest.assertExpected("the longest chain");
    assertThat(run(chain(5000), false)).contains("limit of 500 transforms");
  }

  @Test
  void accentsInALocaleThatLacksThem() throws IOException, InterruptedException {
    CaseFile job =
        new CaseFile(
            "--- read in ${DIR}/*.csv: a String\n--- file Zoë.csv\nx\n--- expect out\nx\n", folder);
    run(job, true);
    job.assertExpected("a UTF-8 locale");
    assertThat(job.submit("Local").withEnvironment("LC_ALL", "C").run(false))
        .contains("the path", "LC_ALL=C.UTF-8");
    assertThat(
            job.submit("Local").with("-p", "CITY=Évora").withEnvironment("LC_ALL", "C").run(false))
        .contains("argument 9", "LC_ALL=C.UTF-8");
  }

  @Test
  void nestingInMetadata() throws IOException, InterruptedException {
    CaseFile job = new CaseFile("--- transform one: Dummy\n", folder);
    Files.writeString(
        folder.resolve("metadata.json"),
        "{\"a\":" + "[".repeat(1_000_000) + "]".repeat(1_000_000) + "}");
    assertThat(run(job, false)).contains("metadata.json", "1,000 levels");
  }

  @Test
  void aPipelineFileOfTinyElements() throws IOException, InterruptedException {
    CaseFile job =
        new CaseFile("--- transform large: Dummy\n" + "<a><b>c</b></a>".repeat(4_000_000), folder);
    assertThat(run(job, false)).contains("pipeline.hpl", "limit");
  }

  @Test
  void variablesThatKeepDoubling() throws IOException, InterruptedException {
    CaseFile job =
        new CaseFile(
            "--- read in ${V40}: a String\n--- expect out\n--- variables\nV0=x\n"
                + IntStream.range(0, 40)
                    .mapToObj(level -> "V%s=${V%2$s}${V%2$s}\n".formatted(level + 1, level))
                    .collect(joining()),
            folder);
    assertThat(run(job, false)).contains("expands past the limit");
  }
}
