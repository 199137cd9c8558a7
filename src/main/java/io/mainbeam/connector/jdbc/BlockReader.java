package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.WallClock;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.stream.Stream;

/**
 * Fills blocks from a result, without boxing the common types. The last column is the rows'
 * position.
 */
final class BlockReader {
  private interface Cell {
    void copy(ResultSet rows, VectorBuilder out) throws SQLException;
  }

  private final Query query;
  private final Link link;
  private final Cell[] cells;
  private final VectorBuilder[] builders;
  private final boolean adjustsFetchSize;
  private long read;
  private boolean isAtEnd;

  BlockReader(Query query, int[] wanted, Link link, long firstPosition) {
    this.query = query;
    this.link = link;
    adjustsFetchSize = FetchSize.isAdjustable(link.dialect());
    cells = new Cell[wanted.length];
    builders = new VectorBuilder[wanted.length];
    for (int i = 0; i < wanted.length; i++) {
      boolean isPosition = wanted[i] == query.columns().size();
      cells[i] =
          isPosition
              ? (rows, out) -> out.addLong(firstPosition + read)
              : cell(query.columns().get(wanted[i]), wanted[i] + 1);
      builders[i] =
          new VectorBuilder(isPosition ? INTEGER : query.columns().get(wanted[i]).type(), 16);
    }
  }

  /** The next rows, in the memory of the last; none at the end. */
  Block next(ResultSet rows, int most) throws SQLException {
    Stream.of(builders).forEach(VectorBuilder::clear);
    int size = 0;
    // The first block is the first fetch, so that the second is sized by it.
    int maxRows = adjustsFetchSize && read == 0 ? Math.min(most, FetchSize.INITIAL_ROWS) : most;
    while (size < maxRows && !isAtEnd && !VectorBuilder.areFull(builders)) {
      isAtEnd = !query.next(rows, read);
      if (!isAtEnd) {
        for (int i = 0; i < cells.length; i++) {
          cells[i].copy(rows, builders[i]);
        }
        read++;
        size++;
      }
    }
    Block block =
        new Block(Stream.of(builders).map(VectorBuilder::build).toArray(Vector[]::new), size);
    if (adjustsFetchSize && !isAtEnd) {
      FetchSize.adjustTo(block, rows, link.dialect());
    }
    return block;
  }

  private Cell cell(SqlColumn column, int index) {
    Cell boxed = (rows, out) -> column.type().write(column.read(rows, index, link), out);
    if (column.type() == INTEGER && link.dialect() != Dialect.SQLITE) {
      return (rows, out) -> {
        long value = rows.getLong(index);
        if (rows.wasNull()) {
          out.addNull();
        } else {
          out.addLong(value);
        }
      };
    }
    if (link.dialect() != Dialect.POSTGRESQL) {
      return boxed;
    }
    // PostgreSQL's driver hands over the bytes that it received, which for text are UTF-8.
    if (column.isText()) {
      return (rows, out) -> {
        byte[] text = rows.getBytes(index);
        if (text == null) {
          out.addNull();
        } else {
          out.addBytes(text);
        }
      };
    }
    if (column.sqlType() == Types.DATE) {
      WallClock clock = new WallClock(link.database().conventions().zone());
      return (rows, out) -> {
        byte[] text = rows.getBytes(index);
        long millis =
            text == null || text.length != "yyyy-MM-dd".length() || text[4] != '-'
                ? WallClock.UNSURE
                : clock.toInstant(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10), 0);
        if (millis == WallClock.UNSURE) {
          boxed.copy(rows, out);
        } else {
          out.addLong(millis);
        }
      };
    }
    return boxed;
  }

  private static int digits(byte[] text, int from, int to) {
    int number = 0;
    for (int at = from; at < to; at++) {
      number = 10 * number + text[at] - '0';
    }
    return number;
  }
}
