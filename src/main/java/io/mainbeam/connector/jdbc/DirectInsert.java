package io.mainbeam.connector.jdbc;

import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Inserts blocks of Table output's rows straight into their tables, in batches. */
record DirectInsert(Link link, Destination destination, List<ValueType> types) {
  void insertAll(Block block) throws SQLException {
    int columnCount = destination.columns().size();
    for (Map.Entry<TableName, Block> entry : destination.splitByTable(block).entrySet()) {
      Table table = link.table(entry.getKey());
      table.beginWrite();
      List<SqlColumn> columns = table.columns(destination.columns());
      Batch batch =
          table.createBatch(
              table.sql(), columns, types.subList(0, columnCount), table.acceptsCopy());
      batch.add(entry.getValue().project(IntStream.range(0, columnCount).toArray()));
      batch.send(link);
    }
  }
}
