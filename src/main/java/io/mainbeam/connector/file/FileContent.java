package io.mainbeam.connector.file;

import io.mainbeam.files.FileStore;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/**
 * What the files of a {@link NamedFileSink} hold. Workers write segments, which the last step
 * joins.
 */
public interface FileContent extends Serializable {
  /** Whether a file keeps what it holds already. */
  default boolean appends() {
    return false;
  }

  /** Whether there is a file even if there are no rows. */
  boolean writesEmptyFile();

  /** Stores what a segment's encoder has gathered. */
  default void store(byte[] bytes, int length, OutputStream out) throws IOException {
    out.write(bytes, 0, length);
  }

  /** Starts a segment, which gets at least one row. */
  Encoder start(PartStream part);

  /**
   * Writes the rest of a file.
   *
   * @param keptBytes the length of the existing content, which has been written already
   */
  void join(FileStore files, String path, long keptBytes, List<Segment> segments, OutputStream out)
      throws IOException;

  /** Writes one segment. */
  interface Encoder {
    void write(Vector[] cells, int from, int to);

    default void finish() {}
  }
}
