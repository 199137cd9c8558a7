package io.mainbeam.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Tells the launcher, through the temporary location, in which directories workers have staged the
 * files that rows name. It serves only cleanup, so none of its failures fails a run.
 */
record DirectoryIndex(FileStore files, String path) implements Serializable {
  static DirectoryIndex create(FileStore files, String temporaryLocation) {
    String name = FileStore.HIDDEN + "index-" + UUID.randomUUID();
    return new DirectoryIndex(files, FileStore.join(files.absolute(temporaryLocation), name));
  }

  void add(String directory) {
    String name = UUID.nameUUIDFromBytes(directory.getBytes(UTF_8)).toString();
    try {
      files.write(FileStore.join(path, name), directory);
    } catch (MainBeamException e) {
      // A later run to that directory cleans up instead.
    }
  }

  List<String> list() {
    List<String> directories = new ArrayList<>();
    try {
      for (FileInfo entry : files.list(path, "")) {
        try (InputStream in = files.open(entry.path(), 0)) {
          directories.add(new String(in.readAllBytes(), UTF_8));
        }
      }
    } catch (IOException | MainBeamException e) {
      // A later run to the other directories cleans up instead.
    }
    return directories;
  }

  void delete() {
    try {
      files.deleteFolder(path);
    } catch (IOException | MainBeamException e) {
      // It holds no rows.
    }
  }
}
