package io.mainbeam.connector.file;

import io.mainbeam.files.FileInfo;
import io.mainbeam.plan.Source;
import java.io.IOException;
import java.io.Serializable;

/**
 * Reads one kind of file. Its columns are its own cells and then an Integer below 2^40 that grows
 * with the rows' order in a file, however that is cut.
 */
public interface FileFormat extends Serializable {
  /** What a plan shows, such as {@code text}. */
  String name();

  /** Whether ranges of the file can be read apart. If not, it gets one range. */
  default boolean splits(FileInfo file) {
    return false;
  }

  /** About how large the file is without its compression. */
  default long expandedSize(FileInfo file) {
    return file.size();
  }

  /** The given columns' bytes for each byte of {@link #expandedSize}; too many is safer. */
  default double share(FileInfo file, int[] columns) throws IOException {
    return 1;
  }

  /** The same for {@link Source#glimpses}. */
  default FileFormat forGlimpses() {
    return this;
  }

  /** Gives the rows that a range owns, in blocks with the given columns. */
  void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException;
}
