package io.mainbeam.connector.avro;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.file.SeekableInput;

/**
 * Opens a file again wherever Avro's reader jumps. It buffers, as the reader seeks a sync mark byte
 * by byte.
 */
final class SeekableFile implements SeekableInput {
  private final FileStore files;
  private final FileInfo file;
  private InputStream stream = InputStream.nullInputStream();
  private long position = -1;

  SeekableFile(FileStore files, FileInfo file) {
    this.files = files;
    this.file = file;
  }

  @Override
  public void seek(long offset) throws IOException {
    if (offset != position) {
      stream.close();
      stream =
          offset < file.size()
              ? new BufferedInputStream(files.open(file.path(), offset))
              : InputStream.nullInputStream();
      position = offset;
    }
  }

  @Override
  public long tell() {
    return position;
  }

  @Override
  public long length() {
    return file.size();
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws IOException {
    int count = stream.read(bytes, start, length);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
