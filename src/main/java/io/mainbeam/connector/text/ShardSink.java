package io.mainbeam.connector.text;

import io.mainbeam.connector.file.FileCommit;
import io.mainbeam.connector.file.FileOutput;
import io.mainbeam.connector.file.FileOutput.NewFile;
import io.mainbeam.connector.file.FileSink;
import io.mainbeam.connector.file.InputFiles;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.Staging;
import io.mainbeam.plan.CommitContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** A sink whose parts become shards by renaming, and replace all shards of earlier runs. */
interface ShardSink extends FileSink {
  ShardNames shards();

  /** Whether the file name is that of a shard of this output, from any run. */
  boolean isShard(String name);

  @Override
  default String target() {
    return shards().wildcard();
  }

  @Override
  default List<String> findDirectories(String runId) {
    return List.of(shards().folder());
  }

  @Override
  default void check(Set<String> inputs) {
    FileCommit.resolveTarget(files(), shards().paths(1).get(0));
    if (!takesStreams()) {
      new InputFiles(files(), inputs).checkNoneRead(shards().folder(), this::isShard);
    }
  }

  @Override
  default boolean replacesRows(boolean hasNewRows) {
    try {
      return !takesStreams() && listShards().stream().anyMatch(shard -> shard.size() > 0);
    } catch (IOException e) {
      throw FileStore.failure("list", target(), e);
    }
  }

  default Staging getStaging(String runId) {
    return new Staging(files(), runId, shards().folder());
  }

  /** The part is copied only if the shard is a symbolic link into another directory. */
  default NewFile createShard(String runId, String partName, String path) {
    String part = getStaging(runId).resolve(partName);
    return new NewFile(
        path,
        part,
        (keptBytes, out) -> {
          try (InputStream in = files().open(part, 0)) {
            in.transferTo(out);
          }
        });
  }

  default void registerShards(List<NewFile> newShards, CommitContext context) {
    FileCommit.register(
        files(),
        context,
        new FileOutput(
            target(),
            newShards,
            false,
            List.of(shards().folder()),
            () -> listShards().stream().map(FileInfo::path).toList()));
  }

  private List<FileInfo> listShards() throws IOException {
    return files().list(shards().folder(), shards().prefix()).stream()
        .filter(file -> isShard(file.name()))
        .toList();
  }
}
