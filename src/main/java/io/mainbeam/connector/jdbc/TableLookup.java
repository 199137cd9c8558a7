package io.mainbeam.connector.jdbc;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.combine.KeyJoin;
import io.mainbeam.transform.combine.LastRows;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Finds, for each row of a stream, the stored row that meets some conditions. */
record TableLookup(
    Database database,
    TableName table,
    List<String> returned,
    List<Condition> conditions,
    String orderBy) {
  /** A column, and the values from the stream that it is compared with. */
  record Condition(String column, Operator operator, List<Operand> values) {}

  /**
   * Asks the database for each row. Of several matches the first counts, unless they are an error.
   */
  RowQuery.Matches byQueries(
      BindContext context, Rows input, int cacheSize, boolean refusesSeveral, String errorCode) {
    return Connections.ask(
        database,
        "use the table " + table,
        link -> {
          Table found = link.table(table);
          Projection keyed = new Projection(context, input);
          List<Expression> values = new ArrayList<>();
          StringJoiner where = new StringJoiner(" AND ", " WHERE ", "");
          for (Condition condition : conditions) {
            SqlColumn column = found.column(condition.column());
            where.add(condition.operator().toSql(found.sql(column)));
            condition
                .values()
                .forEach(
                    value -> values.add(keyed.compute(column.name(), comparedWith(column, value))));
          }
          Query query =
              select(found, found.columns(returned), where.toString(), refusesSeveral ? 2 : 1);
          return new RowQuery.Request(
                  database, query, RowQuery.Matching.ONE_OR_NONE, cacheSize, true)
              .bind(context, converted(context, keyed, input, errorCode), values, errorCode);
        });
  }

  /**
   * Reads the table once, and joins. As in Hop's full cache, null matches null and the last match
   * counts.
   */
  RowQuery.Matches byJoin(BindContext context, Rows arriving, String errorCode) {
    boolean followsWrite =
        !arriving.node().isUnbounded() && Sequencing.followsWrite(arriving, database);
    // The sort ends the writer's stage, so that the table is read after it.
    Rows input = followsWrite ? Order.establish(context, arriving) : arriving;
    return Connections.ask(
        database,
        "use the table " + table,
        link -> {
          Table found = link.table(table);
          List<SqlColumn> keys = found.columns(conditions.stream().map(Condition::column).toList());
          Query query =
              select(
                  found,
                  Stream.concat(keys.stream(), found.columns(returned).stream()).toList(),
                  "",
                  0);
          Rows stored =
              QuerySource.bind(
                  context, database, query, query.estimateRows(link), null, followsWrite);
          Projection comparable = new Projection(context, stored);
          Projection keyed = new Projection(context, input);
          List<Column> storedKeys = new ArrayList<>();
          for (int place = 0; place < keys.size(); place++) {
            Operand value = conditions.get(place).values().get(0);
            keyed.add("key", value.with(comparedWith(keys.get(place), value)));
            storedKeys.add(
                comparable.compute("key", stored.fields().get(place).operand().comparable()));
          }
          Rows sought = converted(context, keyed, input, errorCode);
          KeyJoin join =
              KeyJoin.of(
                  context,
                  List.of(
                      new KeyJoin.Input(
                          sought,
                          sought.fields().stream()
                              .skip(input.fields().size())
                              .map(Field::name)
                              .toList()),
                      new KeyJoin.Input(
                          LastRows.of(context, comparable.toRows(), storedKeys, stored.fields()),
                          stored.fields().stream().limit(keys.size()).map(Field::name).toList())),
                  new KeyJoin.Unmatched(true, false));
          Rows match = join.sides().get(1);
          return new RowQuery.Matches(
              input.from(join.node()),
              match.fields().subList(keys.size(), match.fields().size()),
              Logic.not(Nulls.isNull(match.rank())));
        });
  }

  private Query select(Table found, List<SqlColumn> columns, String where, int limit) {
    return new Query(
        "SELECT "
            + (columns.isEmpty() ? "1" : found.sql(columns))
            + " FROM "
            + found.sql()
            + where
            + (orderBy.isBlank() ? "" : " ORDER BY " + orderBy),
        columns,
        limit);
  }

  /** A key that cannot be converted takes the error hop. */
  private static Rows converted(
      BindContext context, Projection keyed, Rows input, String errorCode) {
    Rows rows = keyed.toRows();
    return rows.node().id() == input.node().id()
        ? rows
        : Rejection.ofFailures(context, rows, input.fields(), errorCode, false);
  }

  /** Numbers and times keep their own precision; anything else takes the column's type. */
  private static Expression comparedWith(SqlColumn column, Operand value) {
    boolean isAlike =
        (value.type().isNumeric() && column.type().isNumeric())
            || (value.type().isTemporal() && column.type().isTemporal());
    return value.with(isAlike ? value.expression() : value.as(column.type())).comparable();
  }
}
