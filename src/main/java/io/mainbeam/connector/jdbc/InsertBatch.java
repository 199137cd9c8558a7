package io.mainbeam.connector.jdbc;

import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Sends rows as a batch of INSERT statements, which every database takes. */
final class InsertBatch implements Batch {
  private final String insert;
  private final List<SqlColumn> columns;
  private final List<ValueType> types;
  private final BlockBuilder held;

  InsertBatch(String insert, List<SqlColumn> columns, List<ValueType> types) {
    this.insert = insert;
    this.columns = columns;
    this.types = types;
    held = new BlockBuilder(types);
  }

  @Override
  public void add(Block rows) {
    held.addAll(rows);
  }

  @Override
  public long sizeInBytes() {
    return held.sizeInBytes();
  }

  @Override
  public void send(Link link) throws SQLException {
    Block rows = held.build();
    List<List<Parameter>> fitted = new ArrayList<>(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      List<Parameter> values = Parameter.ofRow(types, rows, row);
      for (int index = 0; index < values.size(); index++) {
        values.set(index, columns.get(index).fit(values.get(index), link.database()));
      }
      fitted.add(values);
    }
    link.updateAll(insert, fitted);
  }

  @Override
  public void clear() {
    held.clear();
  }
}
