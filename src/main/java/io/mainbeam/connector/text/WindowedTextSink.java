package io.mainbeam.connector.text;

import io.mainbeam.files.DirectoryLocks;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.Staging;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes files for each window, named as Beam names them. After the text columns come the window's
 * start and end, and a shard number. The rows of one window and shard follow each other.
 */
record WindowedTextSink(FileStore files, ShardNames shards, Dialect dialect, boolean takesStreams)
    implements ShardSink {
  static final int STREAM_SHARDS = 4;

  private static final String STREAM_LOCKS = FileStore.HIDDEN + "stream-locks";
  private static final int OWN_COLUMNS = 3;
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final String ANY_WINDOW = "[-+\\d]+T[-:.\\d]+Z-[-+\\d]+T[-:.\\d]+Z-pane-0-last";

  private record Part(String window, int shard, String name) {
    static Part parse(String line) {
      String[] words = line.split(" ", -1);
      return new Part(words[0], Integer.parseInt(words[1]), words[2]);
    }
  }

  @Override
  public String describe() {
    return "text by window " + target();
  }

  @Override
  public boolean isShard(String name) {
    return shards.includes(name, ANY_WINDOW);
  }

  @Override
  public Sink.Writer open(String runId) {
    return new Parts(getStaging(runId));
  }

  @Override
  public void prepare(List<String> written, CommitContext context) {
    List<Part> parts = written.stream().flatMap(String::lines).map(Part::parse).toList();
    if (takesStreams) {
      parts.forEach(part -> publishPane(context.runId(), part));
      return;
    }
    List<String> paths = new ArrayList<>();
    parts.stream()
        .collect(Collectors.groupingBy(Part::window, LinkedHashMap::new, Collectors.counting()))
        .forEach((window, count) -> paths.addAll(shardsOf(window, 0).paths(count.intValue())));
    registerShards(
        IntStream.range(0, parts.size())
            .mapToObj(
                index -> createShard(context.runId(), parts.get(index).name(), paths.get(index)))
            .toList(),
        context);
  }

  /** One rename needs no marker. The lock keeps two jobs from choosing the same pane. */
  private void publishPane(String runId, Part part) {
    try (DirectoryLocks locks = new DirectoryLocks(files)) {
      // A directory of their own stays cheap to list, however many panes there are.
      locks.acquire(FileStore.join(shards.folder(), STREAM_LOCKS + "/" + part.shard()));
      files.rename(List.of(getStaging(runId).resolve(part.name())), List.of(freePane(part)));
    } catch (IOException e) {
      throw FileStore.failure("publish", target(), e);
    }
  }

  /**
   * A stream never replaces a file: late rows, and rows that a restart gives again, make the
   * window's next pane.
   */
  private String freePane(Part part) throws IOException {
    for (int pane = 0; ; pane++) {
      String path = shardsOf(part.window(), pane).paths(STREAM_SHARDS).get(part.shard());
      if (files.find(path).isEmpty()) {
        return path;
      }
    }
  }

  /** Hadoop's file systems allow no colon in a name. */
  private ShardNames shardsOf(String window, int pane) {
    boolean allowsColons =
        FileStore.schemeOf(shards.folder())
            .map(scheme -> scheme.matches("gs|s3.?"))
            .orElse(File.separatorChar == '/');
    return new ShardNames(
        shards.folder(),
        shards.prefix()
            + (allowsColons ? window : window.replace(':', '-'))
            + "-pane-"
            + pane
            + (pane == 0 ? "-last" : ""),
        shards.suffix());
  }

  /** Keeps a file open for each shard of the current window. */
  private final class Parts implements Sink.Writer {
    private final Staging staging;
    private final Map<Long, PartWriter> open = new TreeMap<>();
    private final StringBuilder finished = new StringBuilder();
    private long start;
    private long end;

    Parts(Staging staging) {
      this.staging = staging;
    }

    @Override
    public void write(Block block) {
      int width = block.columns().length - OWN_COLUMNS;
      Vector[] cells = Arrays.copyOf(block.columns(), width);
      for (int row = 0; row < block.size(); row++) {
        if (block.columns()[width].getLong(row) != start
            || block.columns()[width + 1].getLong(row) != end) {
          closeWindow();
          start = block.columns()[width].getLong(row);
          end = block.columns()[width + 1].getLong(row);
        }
        open.computeIfAbsent(
                block.columns()[width + 2].getLong(row),
                shard -> new PartWriter(files, staging.createPath(), dialect))
            .write(cells, row);
      }
    }

    @Override
    public String finish() {
      closeWindow();
      return finished.toString();
    }

    @Override
    public void abort() {
      open.values().forEach(PartWriter::abort);
    }

    private void closeWindow() {
      open.forEach((shard, part) ->
          finished.append(
              "%s-%s %s %s\n"
                  .formatted(
                      MOMENT.format(Instant.ofEpochMilli(start)),
                      MOMENT.format(Instant.ofEpochMilli(end)),
                      shard,
                      part.finish())));
      open.clear();
    }
  }
}
