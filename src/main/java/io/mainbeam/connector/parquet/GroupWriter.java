package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.connector.file.PartStream;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** Encodes the rows of one row group in memory, column by column. */
final class GroupWriter {
  private static final int NANOS_IN_A_MICRO = 1000;
  private static final long MICROS_IN_A_SECOND = 1_000_000;

  private final List<ValueType> types;
  private final List<ColumnEncoder> columns;
  private long rows;

  GroupWriter(ParquetContent content) {
    types = content.types();
    columns =
        content.leaves().stream().map(leaf -> new ColumnEncoder(leaf, content.codec())).toList();
  }

  void add(Vector[] cells, int from, int to) {
    for (int place = 0; place < cells.length; place++) {
      if (types.get(place) == TIMESTAMP) {
        columns.get(place).add(micros(cells[place], from, to), 0, to - from);
      } else {
        columns.get(place).add(cells[place], from, to);
      }
    }
    rows += to - from;
  }

  long sizeInBytes() {
    return columns.stream().mapToLong(ColumnEncoder::sizeInBytes).sum();
  }

  /** Writes the group, which starts at the given offset, and describes it. */
  RowGroup writeTo(PartStream part, long offset) {
    List<ColumnChunk> written = new ArrayList<>();
    long end = offset;
    long plainBytes = 0;
    for (ColumnEncoder column : columns) {
      ColumnChunk chunk = column.writeTo(part, end);
      end += chunk.getMeta_data().getTotal_compressed_size();
      plainBytes += chunk.getMeta_data().getTotal_uncompressed_size();
      written.add(chunk);
    }
    return new RowGroup(written, plainBytes, rows)
        .setFile_offset(offset)
        .setTotal_compressed_size(end - offset);
  }

  private static Vector micros(Vector times, int from, int to) {
    VectorBuilder out = new VectorBuilder(INTEGER, to - from);
    for (int row = from; row < to; row++) {
      if (times.isNull(row)) {
        out.addNull();
      } else {
        Instant time = (Instant) TIMESTAMP.read(times, row);
        out.addLong(time.getEpochSecond() * MICROS_IN_A_SECOND + time.getNano() / NANOS_IN_A_MICRO);
      }
    }
    return out.build();
  }
}
