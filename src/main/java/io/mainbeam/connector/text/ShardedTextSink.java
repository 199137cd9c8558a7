package io.mainbeam.connector.text;

import io.mainbeam.connector.file.FileOutput.NewFile;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Sink;
import java.util.List;
import java.util.stream.IntStream;

/** Commits each part as one shard, and an empty shard if there are no rows. */
record ShardedTextSink(FileStore files, ShardNames shards, Dialect dialect) implements ShardSink {
  @Override
  public String describe() {
    return "text " + target();
  }

  @Override
  public boolean isShard(String name) {
    return shards.includes(name, "");
  }

  @Override
  public Sink.Writer open(String runId) {
    return new PartWriter(files, getStaging(runId).createPath(), dialect);
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    List<String> paths = shards.paths(Math.max(1, parts.size()));
    registerShards(
        parts.isEmpty()
            ? List.of(new NewFile(paths.get(0), null, (keptBytes, out) -> {}))
            : IntStream.range(0, parts.size())
                .mapToObj(index -> createShard(context.runId(), parts.get(index), paths.get(index)))
                .toList(),
        context);
  }
}
