package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.io.MoreFiles;
import io.mainbeam.exec.Commits;
import io.mainbeam.files.FaultInjector;
import io.mainbeam.files.FaultInjector.Fault;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShardedTextSinkTest {
  @TempDir Path folder;

  private Sink sink(String prefix, Dialect dialect) {
    return new ShardedTextSink(
        Reading.FILES, new ShardNames(folder.toString(), prefix, ".csv"), dialect);
  }

  private Sink sink() {
    return sink("out", new Dialect(",", "\""));
  }

  private static String part(Sink sink, @Nullable String... cells) {
    Sink.Writer writer = sink.open("run");
    writer.write(
        new Block(
            Arrays.stream(cells)
                .map(cell -> STRING.vectorOf(Collections.singletonList(cell)))
                .toArray(Vector[]::new),
            1));
    return writer.finish();
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path path : paths.toList()) {
        contents.put(
            path.getFileName().toString(),
            Files.isDirectory(path) ? "folder" : Files.readString(path));
      }
    }
    return contents;
  }

  @Test
  void enclosesOnlyWhatWouldBeMisread() throws IOException {
    Sink quoted = sink("a", new Dialect("<>", "«"));
    Sink bare = sink("b", new Dialect(",", ""));
    List<String> quotedParts =
        List.of(part(quoted, "a<b\t¢", null, "0123456789<>", "x«y«", "1\r", "\n"));
    Commits.commit(quoted, "run", quotedParts);
    List<String> bareParts = List.of(part(bare, "a,\"b", ""));
    Commits.commit(bare, "run", bareParts);
    assertThat(contents())
        .isEqualTo(
            Map.of(
                "a-00000-of-00001.csv",
                "a<b\t¢<><>«0123456789<>«<>«x««y«««<>«1\r«<>«\n«\n",
                "b-00000-of-00001.csv",
                "a,\"b,\n"));
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void aRetryAfterAFaultAtAnyStepCommitsTheGivenPartsInOrder(Fault fault) throws IOException {
    ShardNames shards = new ShardNames(folder.toString(), "out", ".csv");
    FaultInjector injector;
    int step = 0;
    do {
      Files.deleteIfExists(folder.resolve("out-00001-of-00002.csv"));
      Files.writeString(folder.resolve("out-00000-of-00002.csv"), "replaced");
      Files.writeString(folder.resolve("out-00002-of-00003.csv"), "stale");
      String second = part(sink(), "second");
      part(sink(), "failed attempt");
      List<String> parts = List.of(part(sink(), "first"), second);
      injector = new FaultInjector(fault, step++);
      Sink faulty = new ShardedTextSink(injector.createStore(), shards, new Dialect(",", ""));
      Throwable failure = catchThrowable(() -> Commits.commit(faulty, "run", parts));
      FaultInjector.expireLocks(folder);
      if (failure != null || (fault == Fault.CRASH && injector.hasFired())) {
        Commits.commit(sink(), "run", parts);
      }
      assertThat(contents())
          .as("step %s", step)
          .containsEntry("out-00000-of-00002.csv", "first\n")
          .containsEntry("out-00001-of-00002.csv", "second\n")
          .doesNotContainKey("out-00002-of-00003.csv");
      MoreFiles.deleteDirectoryContents(folder);
    } while (injector.hasFired());
  }

  @Test
  void removesOnlyItsOwnEarlierShards() throws IOException {
    List<String> others =
        List.of(
            "out-2-00000-of-00001.csv",
            "out-00000-of-00001.csv.bak",
            "out-00000-of-00001xcsv",
            "out.csv");
    for (String name : others) {
      Files.writeString(folder.resolve(name), "other");
    }
    Files.writeString(folder.resolve("out-00000-of-00001.csv"), "old");
    Files.writeString(folder.resolve("out-00001-of-00002.csv"), "old");
    Commits.commit(sink(), "run", List.of());
    assertThat(contents())
        .hasSize(others.size() + 1)
        .containsKeys(others.toArray(String[]::new))
        .containsEntry("out-00000-of-00001.csv", "");
  }

  @Test
  void rejectsAJobThatReadsItsOwnShards() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    sink().check(Set.of(link + "/out.csv"));
    assertThatThrownBy(() -> sink().check(Set.of(link + "/out-00003-of-00007.csv")))
        .hasMessageContaining("would replace a file that the job reads");
  }

  @Test
  void failsWhenAPartIsLost() {
    assertThatThrownBy(() -> Commits.commit(sink(), "run", List.of("lost")))
        .hasMessageContaining("all workers share");
  }

  @Test
  void leavesNothingOfAFailedRun() throws IOException {
    part(sink(), "a");
    sink().open("run").abort();
    sink().discard("run");
    assertThat(contents()).isEmpty();
  }
}
