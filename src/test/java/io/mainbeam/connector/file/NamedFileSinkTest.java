package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Commits;
import io.mainbeam.files.FaultInjector;
import io.mainbeam.files.FaultInjector.Fault;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.ProcessIdentity;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class NamedFileSinkTest {
  @TempDir Path folder;

  private NamedFileSink sink(
      FileStore files, Path file, String charset, Packing packing, boolean appends) {
    TextContent content =
        new TextContent(
            () -> (cells, row, out) -> out.putText(cells[0].getText(row)),
            new TextContent.Frame("H", "[", ",", "]", null),
            charset,
            packing,
            ".txt",
            appends,
            "\n");
    return new NamedFileSink(files, "text", new OutputPaths.Single(file.toString()), content);
  }

  private static String part(Sink sink, String... rows) {
    return writePart(sink, "run", rows);
  }

  private static String writePart(Sink sink, String runId, String... rows) {
    Sink.Writer writer = sink.open(runId);
    writer.write(new Block(new Vector[] {STRING.vectorOf(List.of(rows))}, rows.length));
    return writer.finish();
  }

  @ParameterizedTest
  @EnumSource(Packing.class)
  void joinsPartsUnderOneHeaderAndLeavesOutLostAttempts(Packing packing) throws IOException {
    Path file = folder.resolve("out");
    Sink sink = sink(Collected.FILES, file, "UTF-16", packing, false);
    part(sink, "lost");
    Commits.commit(sink, "run", List.of(part(sink, "a", "é"), part(sink, "c")));
    try (InputStream in = packing.open(Collected.FILES, file.toString())) {
      assertThat(in.readAllBytes()).isEqualTo("H[a,é,c]".getBytes(StandardCharsets.UTF_16));
    }
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void aRetryAfterAFaultAtAnyStepAppendsOnce(Fault fault) throws IOException {
    Path file = folder.resolve("out");
    Sink sink = sink(Collected.FILES, file, "UTF-8", Packing.NONE, true);
    FaultInjector injector;
    int step = 0;
    do {
      Files.writeString(file, "old\n");
      List<String> parts = List.of(part(sink, "a"), part(sink, "b"));
      injector = new FaultInjector(fault, step++);
      try {
        Commits.commit(
            sink(injector.createStore(), file, "UTF-8", Packing.NONE, true), "run", parts);
      } catch (MainBeamException e) {
        assertThat(e).hasMessageContaining(FaultInjector.MESSAGE);
      }
      FaultInjector.expireLocks(folder);
      Commits.commit(sink, "run", parts);
      sink.discard("run");
      assertThat(file).as("step %s", step).hasContent("old\n[a,b]");
      assertThat(folder.toFile().list()).containsExactly("out");
    } while (injector.hasFired());
    assertThat(step).isGreaterThan(10);
  }

  @Test
  void concurrentAppendsAreSerialized() throws Exception {
    Path file = Files.writeString(folder.resolve("out"), "old\n");
    Sink sink = sink(Collected.FILES, file, "UTF-8", Packing.NONE, true);
    List<String> runIds = IntStream.range(0, 8).mapToObj(run -> "run" + run).toList();
    List<Future<?>> runs = new ArrayList<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    for (String runId : runIds) {
      List<String> parts = List.of(writePart(sink, runId, runId));
      runs.add(threads.submit(() -> Commits.commit(sink, runId, parts)));
    }
    threads.shutdown();
    for (Future<?> run : runs) {
      run.get();
    }
    assertThat(Files.readAllLines(file))
        .hasSize(runIds.size() + 1)
        .containsAll(runIds.stream().map(runId -> "[" + runId + "]").toList());
  }

  @Test
  void aCommitDeletesTheStagedFilesOfExitedProcessesOnly() {
    Path file = folder.resolve("out");
    Sink sink = sink(Collected.FILES, file, "UTF-8", Packing.NONE, false);
    String liveRun = ProcessIdentity.createId();
    String remoteRun = "remote_0123456789abcdef_999999999";
    writePart(sink, liveRun.replaceFirst("\\d+$", "999999999"), "killed");
    List<String> liveParts = List.of(writePart(sink, liveRun, "live"));
    List<String> remoteParts = List.of(writePart(sink, remoteRun, "remote"));
    Commits.commit(sink, "run", List.of(part(sink, "quick")));
    Commits.commit(sink, remoteRun, remoteParts);
    Commits.commit(sink, liveRun, liveParts);
    assertThat(file).hasContent("H[live]");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aMissingPartFailsEvenIfTheTargetExists() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    Sink sink = sink(Collected.FILES, file, "UTF-8", Packing.NONE, false);
    List<String> parts = List.of(part(sink, "a"));
    sink.discard("run");
    assertThatThrownBy(() -> Commits.commit(sink, "run", parts))
        .hasMessageContaining("a part is missing");
    assertThat(file).hasContent("old");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, NONE", "UTF-16, NONE", "IBM037, NONE", "UTF-8, GZIP"})
  void anAppendStartsOnANewLine(Charset charset, Packing packing) throws IOException {
    Path file = folder.resolve("out");
    Sink sink = sink(Collected.FILES, file, charset.name(), packing, true);
    for (String existing : List.of("old", "old\n", "old\r")) {
      try (OutputStream out = packing.pack(Files.newOutputStream(file), "")) {
        out.write(existing.getBytes(charset));
      }
      Commits.commit(sink, "run", List.of(part(sink, "a")));
      sink.discard("run");
      try (InputStream in = packing.open(Collected.FILES, file.toString())) {
        assertThat(new String(in.readAllBytes(), charset).lines()).containsExactly("old", "[a]");
      }
    }
  }

  @Test
  void keepsPermissionsAndSymbolicLinks() throws IOException {
    Path target = Files.createDirectory(folder.resolve("other")).resolve("target");
    Path link = Files.createSymbolicLink(folder.resolve("out"), Path.of("other/target"));
    Sink sink = sink(Collected.FILES, link, "UTF-8", Packing.NONE, false);
    Commits.commit(sink, "run", List.of(part(sink, "through a dangling link")));
    Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(target, permissions);
    String part = part(sink, "a");
    Path staged = Path.of(Segment.decode(part).findFirst().orElseThrow().part());
    assertThat(Files.getPosixFilePermissions(staged)).isEqualTo(permissions);
    Commits.commit(sink, "run", List.of(part));
    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent("H[a]");
    assertThat(Files.getPosixFilePermissions(target)).isEqualTo(permissions);
  }

  @Test
  void rejectsACharacterThatTheEncodingLacks() {
    Sink sink = sink(Collected.FILES, folder.resolve("out"), "ISO-8859-1", Packing.NONE, false);
    assertThatThrownBy(() -> part(sink, "5 €"))
        .hasMessageContaining("ISO-8859-1 has no character \"€\"");
  }
}
