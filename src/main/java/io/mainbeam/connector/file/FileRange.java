package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One of the equal stretches of {@code length} bytes that a file is cut into. */
public record FileRange(FileInfo file, long start, long length) implements Serializable {
  /** Cuts a file into ranges of at most the given size, if its format allows. */
  public static List<FileRange> cut(FileInfo file, FileFormat format, long bytes) {
    long size = Math.max(1, file.size());
    long count = format.splits(file) ? (size - 1) / bytes + 1 : 1;
    long length = (size - 1) / count + 1;
    List<FileRange> ranges = new ArrayList<>();
    for (long start = 0; start < size; start += length) {
      ranges.add(new FileRange(file, start, length));
    }
    return ranges;
  }

  public long end() {
    return Math.min(start + length, file.size());
  }

  /** About how many bytes reading it goes through. */
  long weight(FileFormat format) {
    return length >= file.size() ? format.expandedSize(file) : end() - start;
  }

  void read(FileFormat format, int[] columns, int blockRows, Source.Receiver receiver) {
    try {
      format.read(this, columns, blockRows, receiver);
    } catch (IOException e) {
      throw FileStore.failure("read", file.path(), e);
    } catch (OutOfMemoryError e) {
      throw new MainBeamException(
              JOB_FAILED,
              "the heap of %s MB ran out while %s was read"
                  .formatted(Runtime.getRuntime().maxMemory() >> 20, file.path()))
          .withFix("give each worker more heap or fewer threads, or split the file");
    }
  }
}
