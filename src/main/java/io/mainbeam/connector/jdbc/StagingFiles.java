package io.mainbeam.connector.jdbc;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.CommitTask;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run's directory in the temporary location, for the rows and markers that no work table holds.
 */
record StagingFiles(FileStore store, String location, String name) implements Serializable {
  static StagingFiles create(FileStore store, String temporaryLocation, String runId) {
    return new StagingFiles(store, temporaryLocation, FileStore.HIDDEN + "database-" + runId);
  }

  /** Whether every worker reaches the same files. */
  boolean isRemote() {
    return FileStore.schemeOf(location).isPresent();
  }

  /** The path for one part. A local file is private to its user, and ends with the commit task. */
  String createPartPath() {
    if (isRemote()) {
      return resolve("rows-" + UUID.randomUUID());
    }
    try {
      Path file =
          Files.createTempFile(Files.createDirectories(Path.of(getDirectory())), "rows-", "");
      CommitTask.findCurrent()
          .orElseThrow()
          .share(file, CommitTask.Resource.class, () -> file.toFile()::delete);
      return file.toString();
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  /** The format is {@link BlockCodec}'s, each block after its length, and then a length of 0. */
  static void writeBlock(DataOutputStream out, Block rows) throws IOException {
    byte[] bytes = BlockCodec.encode(rows);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  /** Returns null at the end of the part. */
  static @Nullable Block readBlock(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes.length == 0 ? null : BlockCodec.decode(bytes);
  }

  boolean hasMarker(String marker) {
    try {
      return store.find(resolve(marker)).isPresent();
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  void createMarker(String marker) {
    try {
      store.create(resolve(marker)).close();
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  void deleteMarker(String marker) {
    try {
      store.delete(List.of(resolve(marker)));
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  /** It never throws. */
  void deleteDirectory() {
    try {
      store.deleteFolder(getDirectory());
    } catch (IOException | MainBeamException e) {
      System.err.println(
          "The temporary directory %s is left behind: %s".formatted(name, e.getMessage()));
    }
  }

  MainBeamException createFailure(IOException cause) {
    return FileStore.failure("stage rows in", getDirectory(), cause)
        .withFix("set tempLocation to a writable directory with free space");
  }

  private String getDirectory() {
    return FileStore.join(
        store.absolute(location.isEmpty() ? System.getProperty("java.io.tmpdir") : location), name);
  }

  private String resolve(String fileName) {
    return FileStore.join(getDirectory(), fileName);
  }
}
