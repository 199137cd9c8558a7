package io.mainbeam.connector.jdbc;

import com.google.common.collect.Lists;
import io.mainbeam.value.Block;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Insert / update, Update or Delete: a change to the stored rows that have a row's key. */
interface KeyedChange extends Change {
  KeyedTable.Match match();

  /** Whether each row changes only rows with its own key, and leaves them with that key. */
  boolean preservesKeys();

  @Nullable Object[] applyTo(RowStore store, Table table, List<Parameter> row) throws SQLException;

  @Override
  default Kind kind() {
    return Kind.TRANSACTIONAL;
  }

  @Override
  default TableName table() {
    return match().table();
  }

  @Override
  default @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException {
    Table table = link.table(table());
    return applyTo(table, table, row);
  }

  @Override
  default int countBatchRows(Link link, List<List<Parameter>> rows) throws SQLException {
    return preservesKeys()
        ? KeyedBatch.countIndependentRows(
            link, link.table(table()), Lists.transform(rows, match()::criteria))
        : 0;
  }

  @Override
  default List<@Nullable Object[]> applyBatch(Link link, Block block, List<List<Parameter>> rows)
      throws SQLException {
    Table table = link.table(table());
    KeyedBatch batch = new KeyedBatch(link, table, rows.stream().map(match()::criteria).toList());
    List<@Nullable Object[]> outcomes = new ArrayList<>();
    for (List<Parameter> row : rows) {
      outcomes.add(applyTo(batch, table, row));
    }
    batch.execute();
    return outcomes;
  }
}
