package io.mainbeam.connector.parquet;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import io.mainbeam.connector.file.Damage;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * The end of a Parquet file: what it holds and where, the length of that, and the mark that also
 * starts the file.
 */
final class Footers {
  static final int MARK_BYTES = 4;

  private static final String MARK = "PAR1";
  private static final int TAIL_BYTES = Integer.BYTES + MARK_BYTES;
  private static final int LARGEST = 256 << 20;

  /**
   * The most that writers put after a file's data without listing it in the footer, as far as this
   * looks.
   */
  private static final int UNLISTED_BYTES = 64 << 10;

  private Footers() {}

  static byte[] mark() {
    return MARK.getBytes(UTF_8);
  }

  /** Reads the footer of a whole file, which may be of any kind. */
  static FileMetaData read(FileStore files, FileInfo file) throws IOException {
    try {
      int length = lengthBefore(files, file.path(), file.size());
      long start = file.size() - TAIL_BYTES - length;
      FileMetaData footer = parse(files, file.path(), start, length);
      refuseJoined(files, file.path(), start - listedEnd(footer));
      return footer;
    } catch (IOException e) {
      Damage.requireMark(files, file, "PAR", "Parquet");
      throw e;
    }
  }

  /** Reads the footer that ends at an offset. */
  static FileMetaData read(FileStore files, String path, long end) throws IOException {
    int length = lengthBefore(files, path, end);
    return parse(files, path, end - TAIL_BYTES - length, length);
  }

  private static int lengthBefore(FileStore files, String path, long end) throws IOException {
    byte[] tail =
        end < TAIL_BYTES + MARK_BYTES
            ? new byte[TAIL_BYTES]
            : bytes(files, path, end - TAIL_BYTES, TAIL_BYTES);
    long length = Words.partial(tail, 0, Integer.BYTES);
    if (!Words.startsWith(tail, Integer.BYTES, TAIL_BYTES, mark())
        || length > Math.min(LARGEST, end - TAIL_BYTES)) {
      throw new IOException("it is cut off or encrypted");
    }
    return (int) length;
  }

  private static FileMetaData parse(FileStore files, String path, long start, int length)
      throws IOException {
    return Util.readFileMetaData(new ByteArrayInputStream(bytes(files, path, start, length)));
  }

  /** Where the last of all that a footer lists ends. */
  private static long listedEnd(FileMetaData footer) {
    return footer.getRow_groups().stream()
        .flatMap(group -> group.getColumns().stream())
        .flatMapToLong(chunk ->
            LongStream.of(
                startOf(chunk.getMeta_data()) + chunk.getMeta_data().getTotal_compressed_size(),
                chunk.getColumn_index_offset() + chunk.getColumn_index_length(),
                chunk.getOffset_index_offset() + chunk.getOffset_index_length(),
                chunk.getMeta_data().getBloom_filter_offset()
                    + chunk.getMeta_data().getBloom_filter_length()))
        .max()
        .orElse(MARK_BYTES);
  }

  /**
   * In files that were joined, the last footer leaves as many bytes unexplained as stand before its
   * own file.
   */
  private static void refuseJoined(FileStore files, String path, long unexplained)
      throws IOException {
    if (unexplained < TAIL_BYTES + MARK_BYTES) {
      return;
    }
    int length = (int) Math.min(unexplained, UNLISTED_BYTES) + MARK_BYTES;
    byte[] seam = bytes(files, path, unexplained + MARK_BYTES - length, length);
    if (Words.indexOf(seam, 0, length, (MARK + MARK).getBytes(UTF_8)) >= 0) {
      throw new MainBeamException(BAD_FILE, "it is several Parquet files joined end to end")
          .withFix(
              "read the files that it was made from; Parquet files cannot be joined like text");
    }
  }

  static byte[] encode(FileMetaData footer) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, body);
    ByteSink whole = new ByteSink(0);
    whole.put(body.toByteArray());
    whole.putWord(body.size(), Integer.BYTES);
    whole.put(mark());
    return whole.toArray();
  }

  /** Where a chunk's first page is. Some writers give 0 for a dictionary that does not exist. */
  static long startOf(ColumnMetaData chunk) {
    long dictionary = chunk.getDictionary_page_offset();
    return dictionary > 0
            && (dictionary < chunk.getData_page_offset() || chunk.getData_page_offset() == 0)
        ? dictionary
        : chunk.getData_page_offset();
  }

  static byte[] bytes(FileStore files, String path, long start, int length) throws IOException {
    try (InputStream in = files.open(path, start)) {
      byte[] bytes = new byte[length];
      ByteStreams.readFully(in, bytes);
      return bytes;
    }
  }
}
