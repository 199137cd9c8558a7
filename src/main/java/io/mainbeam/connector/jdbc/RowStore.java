package io.mainbeam.connector.jdbc;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements with which a keyed change finds and changes the rows of one table. */
interface RowStore {
  /** Some values of the first row that meets the criteria, or null if none does. */
  @Nullable Object @Nullable [] first(Collection<String> columns, List<Criterion> criteria)
      throws SQLException;

  void insert(Map<String, Parameter> row) throws SQLException;

  void update(Map<String, Parameter> row, List<Criterion> criteria) throws SQLException;

  void delete(List<Criterion> criteria) throws SQLException;
}
