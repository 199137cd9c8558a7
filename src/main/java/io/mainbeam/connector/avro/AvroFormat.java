package io.mainbeam.connector.avro;

import static io.mainbeam.connector.file.Damage.guard;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.file.Damage;
import io.mainbeam.connector.file.FileFormat;
import io.mainbeam.connector.file.FileRange;
import io.mainbeam.connector.file.RowBuffer;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;

/**
 * Three cells for each record: its JSON, its bytes as they are stored, and their schema. A range
 * owns the blocks whose sync marks start in it.
 */
record AvroFormat(FileStore files) implements FileFormat {
  static final List<ValueType> TYPES = List.of(ValueType.JSON, BINARY, STRING);
  static final int JSON = 0;
  static final int STORED = 1;
  static final int SCHEMA = 2;

  /** Large records are passed on in fewer at a time. */
  @Override
  public String name() {
    return "avro";
  }

  @Override
  public boolean splits(FileInfo file) {
    return true;
  }

  @Override
  public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException {
    String path = range.file().path();
    try (SeekableFile input = new SeekableFile(files, range.file());
        DataFileReader<?> reader = guard(path, () -> open(input, range))) {
      RecordCells cells = guard(path, () -> new RecordCells(reader.getSchema(), columns));
      for (long first = 0;
          guard(path, () -> fill(cells, blockRows, reader, range.end()));
          first += cells.size()) {
        receiver.accept(
            RowBuffer.numbered(
                range.start() == 0 ? path : "", first, cells.size(), cells.build(), columns));
      }
    }
  }

  private DataFileReader<?> open(SeekableFile input, FileRange range) throws IOException {
    Damage.requireMark(files, range.file(), "Obj", "Avro");
    input.seek(0);
    DataFileReader<?> reader = new DataFileReader<>(input, new GenericDatumReader<>());
    // Spark brings the library for xz, and our jar does not.
    if ("xz".equals(reader.getMetaString("avro.codec"))
        && AvroFormat.class.getResource("/org/tukaani/xz/XZInputStream.class") == null) {
      throw new MainBeamException(NOT_SUPPORTED, "its codec xz is not supported")
          .withFix(
              "use deflate, Snappy, bzip2 or Zstandard, or add org.tukaani:xz to the class path");
    }
    reader.sync(range.start());
    return reader;
  }

  /** Puts the next records in the place of the last, and tells whether there were any. */
  private static boolean fill(RecordCells cells, int most, DataFileReader<?> reader, long end)
      throws IOException {
    cells.clear();
    while (cells.size() < most
        && cells.sizeInBytes() < Block.MAX_VALUE_BYTES
        && (cells.hasMore() || !reader.pastSync(end))) {
      if (!cells.hasMore()) {
        // The reader takes a block that is cut off for the end of the file.
        if (!reader.hasNext()) {
          throw new EOFException("it is cut off");
        }
        cells.start(reader.nextBlock(), reader.getBlockCount());
      }
      cells.addRecord();
    }
    return cells.size() > 0;
  }
}
