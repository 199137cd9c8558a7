package io.mainbeam.connector.file;

import com.google.common.io.ByteStreams;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;

/** A file that a parser may open more than once. */
public record DocumentFile(FileStore files, FileInfo file) {
  /** Its bytes, decompressed. */
  public InputStream open() throws IOException {
    return files.openDecompressed(file.path());
  }

  /** Refuses a file that is too large to hold, before any of it is held. */
  public void requireWithin(int megabytes, String fix) throws IOException {
    long most = (long) megabytes << 20;
    long size = file.size();
    if (files.isCompressed(file.path())) {
      try (InputStream bytes = open()) {
        size = ByteStreams.exhaust(ByteStreams.limit(bytes, most + 1));
      }
    }
    if (size > most) {
      throw new DocumentFormat.Malformed("it passes the limit of %s MB".formatted(megabytes), fix);
    }
  }
}
