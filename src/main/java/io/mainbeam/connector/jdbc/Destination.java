package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where Table output puts its rows. A row has a value for each column, then the name of its table
 * if that varies.
 */
record Destination(TableName table, List<String> columns, boolean truncates, boolean onlyWithRows)
    implements Serializable {
  boolean varies() {
    return table.table().isEmpty();
  }

  /** {@code name} is the row's value for it. */
  TableName tableCalled(@Nullable Object name) {
    if (name == null) {
      throw new MainBeamException(
          BAD_VALUE, "a row has no value in the field that names its table");
    }
    return table.with((String) name);
  }

  /** The rows of each table, in their order. */
  Map<TableName, Block> splitByTable(Block block) {
    if (!varies()) {
      return Map.of(table, block);
    }
    Vector names = block.columns()[columns.size()];
    Map<TableName, List<Integer>> rowsByTable =
        IntStream.range(0, block.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    row -> tableCalled(names.isNull(row) ? null : names.getText(row)),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return Maps.transformValues(rowsByTable, rows -> block.gather(Ints.toArray(rows), rows.size()));
  }

  Table open(Link link, TableName name) throws SQLException {
    Table found = link.table(name);
    found.columns(columns);
    return found;
  }

  void verify(Link link) throws SQLException {
    if (!varies()) {
      open(link, table).requireTransactions();
    }
    if (truncates) {
      Truncation.checkForeignKeys(link, table);
    }
  }
}
