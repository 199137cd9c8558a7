package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Windowing.Kind;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Inserts rows as they arrive, for a Table output whose outcome later transforms depend on. */
record RowInsert(Destination destination, boolean returnsKeys, Kind kind) implements Change {

  @Override
  public TableName table() {
    return destination.table();
  }

  @Override
  public List<ValueType> outputs() {
    return List.of(INTEGER);
  }

  @Override
  public void verify(Link link) throws SQLException {
    destination.verify(link);
  }

  @Override
  public void prepare(Link link) throws SQLException {
    if (destination.truncates()) {
      Truncation.truncate(link, table());
    }
  }

  @Override
  public boolean preparesWithoutRows() {
    return !destination.onlyWithRows();
  }

  @Override
  public int countBatchRows(Link link, List<List<Parameter>> rows) {
    return returnsKeys ? 0 : rows.size();
  }

  @Override
  public List<@Nullable Object[]> applyBatch(Link link, Block block, List<List<Parameter>> rows)
      throws SQLException {
    new DirectInsert(link, destination, rows.get(0).stream().map(Parameter::type).toList())
        .insertAll(block);
    return Collections.nCopies(rows.size(), new Object[0]);
  }

  @Override
  public @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException {
    List<String> columns = destination.columns();
    TableName name =
        destination.varies() ? destination.tableCalled(row.get(columns.size()).value()) : table();
    Table table = link.table(name);
    SqlColumn generated = returnsKeys ? table.generated(columns).orElse(null) : null;
    if (returnsKeys && generated == null) {
      throw new MainBeamException(
              BAD_SETTING, "the table %s generates no key that could be returned".formatted(name))
          .withFix("leave its auto-increment column out of the fields, or return no key");
    }
    Map<String, Parameter> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column, row.get(values.size())));
    return new @Nullable Object[] {table.insert(values, generated)};
  }
}
