package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Files that are known before launch. Its columns are the format's {@code width} cells, then each
 * file's path, size, time of change and number, and then the rows' positions.
 */
public record FileSource(String location, List<FileInfo> found, FileFormat format, int width)
    implements Source {
  public static final int FILE_COLUMNS = 4;

  private static final int OFFSET_BITS = 40;

  /** Opening a file takes about as long as reading this much, at best. */
  private static final int OPENING_BYTES = 16 << 10;

  private record Piece(FileRange range, int fileNumber) implements Serializable {}

  /** A range of a large file, or several small files. */
  private record Pieces(List<Piece> pieces, FileFormat format, int width) implements Source.Split {
    @Override
    public long sizeInBytes() {
      return pieces.stream().mapToLong(piece -> piece.range().weight(format)).sum();
    }

    @Override
    public void read(int[] columns, int blockRows, Source.Receiver receiver) {
      int[] asked = inFormat(columns, width);
      for (Piece piece : pieces) {
        piece
            .range()
            .read(
                format,
                asked,
                blockRows,
                new Source.Receiver() {
                  @Override
                  public void accept(Block block) {
                    receiver.accept(withFileColumns(block, columns, piece));
                  }

                  @Override
                  public void note(String what, long count) {
                    receiver.note(what, count);
                  }
                });
      }
    }

    private Block withFileColumns(Block block, int[] columns, Piece piece) {
      Vector[] vectors = block.columns().clone();
      FileInfo file = piece.range().file();
      int size = block.size();
      for (int i = 0; i < columns.length; i++) {
        if (columns[i] >= width) {
          vectors[i] =
              switch (columns[i] - width) {
                case 0 -> repeat(STRING, file.path(), size);
                case 1 -> repeat(INTEGER, file.size(), size);
                case 2 -> repeat(DATE, Instant.ofEpochMilli(file.modified()), size);
                case 3 -> repeat(INTEGER, (long) piece.fileNumber(), size);
                default -> positions(vectors[i], piece.fileNumber(), size);
              };
        }
      }
      return new Block(vectors, size, block.origin());
    }

    private static Vector repeat(ValueType type, Object value, int size) {
      return type.vectorOf(List.of(value)).gather(new int[size], size);
    }

    private static Vector positions(Vector offsets, long fileNumber, int size) {
      long[] positions = new long[size];
      for (int row = 0; row < size; row++) {
        positions[row] = fileNumber << OFFSET_BITS | offsets.getLong(row);
      }
      return Vector.ofLongs(positions);
    }
  }

  @Override
  public String describe() {
    return format.name() + " " + location;
  }

  @Override
  public List<String> files() {
    return found.stream().map(FileInfo::path).toList();
  }

  @Override
  public int originColumns() {
    return FILE_COLUMNS + 1;
  }

  @Override
  public long estimateBytes(int[] columns) {
    long size = found.stream().mapToLong(format::expandedSize).sum();
    if (size == 0) {
      return 0;
    }
    FileInfo largest = Collections.max(found, Comparator.comparingLong(format::expandedSize));
    try {
      return (long) Math.ceil(size * format.share(largest, inFormat(columns, width)));
    } catch (IOException e) {
      throw FileStore.failure("read", largest.path(), e);
    }
  }

  @Override
  public List<Source.Split> split(long bytes) {
    List<Source.Split> splits = new ArrayList<>();
    List<Piece> packed = new ArrayList<>();
    long packedBytes = 0;
    for (int number = 0; number < found.size(); number++) {
      for (FileRange range : FileRange.cut(found.get(number), format, bytes)) {
        if (!packed.isEmpty() && packedBytes + range.weight(format) > bytes) {
          splits.add(new Pieces(List.copyOf(packed), format, width));
          packed.clear();
          packedBytes = 0;
        }
        packed.add(new Piece(range, number));
        packedBytes += range.weight(format) + OPENING_BYTES;
      }
    }
    splits.add(new Pieces(List.copyOf(packed), format, width));
    return splits;
  }

  @Override
  public List<Source.Split> glimpses(long bytes) {
    return new FileSource(location, found, format.forGlimpses(), width).split(bytes);
  }

  /** The format's last column holds the place of each column that the source adds. */
  private static int[] inFormat(int[] columns, int width) {
    return Arrays.stream(columns).map(column -> Math.min(column, width)).toArray();
  }
}
