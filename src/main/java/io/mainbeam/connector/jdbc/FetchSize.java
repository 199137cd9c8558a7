package io.mainbeam.connector.jdbc;

import io.mainbeam.value.Block;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Bounds in bytes what a driver fetches at once, by the size of the rows that have been read. */
final class FetchSize {
  /** The fetch size until the size of a row is known. */
  static final int INITIAL_ROWS = 32;

  private static final int MAX_BYTES = 4 * Block.MAX_VALUE_BYTES;

  private FetchSize() {}

  /** Whether the dialect's driver buffers a fetch, and accepts a new size on an open result. */
  static boolean isAdjustable(Dialect dialect) {
    return dialect == Dialect.POSTGRESQL || dialect == Dialect.MARIADB;
  }

  /** Sizes the next fetches of {@code rows} for rows like those of {@code block}, its latest. */
  static void adjustTo(Block block, ResultSet rows, Dialect dialect) throws SQLException {
    long currentRowBytes = 0;
    // The block lacks the pruned columns. PostgreSQL's driver returns any cell as bytes.
    if (dialect == Dialect.POSTGRESQL) {
      for (int column = rows.getMetaData().getColumnCount(); column > 0; column--) {
        byte[] cell = rows.getBytes(column);
        currentRowBytes += cell == null ? 0 : cell.length;
      }
    }
    long rowBytes = 1 + Math.max(currentRowBytes, block.sizeInBytes() / block.size());
    rows.setFetchSize((int) Math.min(Dialect.ROWS_IN_A_FETCH, 1 + MAX_BYTES / rowBytes));
  }
}
