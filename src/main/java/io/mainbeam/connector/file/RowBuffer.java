package io.mainbeam.connector.file;

import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Gathers the rows of a {@link FileFormat} one by one, and numbers them in its last column. */
public final class RowBuffer implements Expander.Output {
  private final String path;
  private final int[] asked;
  private final int blockRows;
  private final Source.Receiver receiver;
  private final VectorBuilder[] columns;
  private long first;
  private int count;

  /** {@code asked} holds the places of cells, of the given types, and of the last column. */
  public RowBuffer(
      String path, List<ValueType> types, int[] asked, int blockRows, Source.Receiver receiver) {
    this.path = path;
    this.asked = asked;
    this.blockRows = blockRows;
    this.receiver = receiver;
    columns = types.stream().map(type -> new VectorBuilder(type, 16)).toArray(VectorBuilder[]::new);
  }

  /** The places of the cells that each row needs. */
  public int[] wanted() {
    return Arrays.stream(asked).filter(place -> place < columns.length).toArray();
  }

  @Override
  public VectorBuilder column(int place) {
    return columns[place];
  }

  @Override
  public void endRow() {
    if (++count == blockRows || VectorBuilder.areFull(columns)) {
      flush();
    }
  }

  @Override
  public void accept(Block rows) {
    copy(rows, wanted(), this);
  }

  @Override
  public void note(String what, long amount) {
    receiver.note(what, amount);
  }

  public void flush() {
    if (count == 0) {
      return;
    }
    Vector[] cells = new Vector[columns.length];
    Arrays.setAll(cells, place -> columns[place].build());
    receiver.accept(numbered(path, first, count, cells, asked));
    first += count;
    clear();
  }

  /** The asked columns of a file's rows from the {@code first}: cells, and then their numbers. */
  public static Block numbered(String path, long first, int count, Vector[] cells, int[] asked) {
    Vector[] vectors = new Vector[asked.length];
    Arrays.setAll(
        vectors,
        i ->
            asked[i] < cells.length
                ? cells[asked[i]]
                : Vector.ofLongs(LongStream.range(first, first + count).toArray()));
    return new Block(
        vectors, count, row -> path.isEmpty() ? null : path + ", row " + (first + row + 1));
  }

  /** Drops the rows that have not been passed on. */
  void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    count = 0;
  }

  /** Adds rows one by one, so that an output can gather those of many calls. */
  static void copy(Block rows, int[] places, Expander.Output out) {
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < places.length; i++) {
        out.column(places[i]).add(rows.columns()[i], row);
      }
      out.endRow();
    }
  }
}
