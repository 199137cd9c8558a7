package io.mainbeam.transform.combine;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.aggregate.Pick;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Rows;
import java.util.List;
import java.util.stream.Stream;

/** Finds the last row of each key, without putting the rows in order. */
public final class LastRows {
  private LastRows() {}

  /** Those rows, with the wanted fields. With no keys there is one, unless the input is empty. */
  public static Rows of(BindContext context, Rows rows, List<Column> keys, List<Field> wanted) {
    List<Field> picked =
        wanted.stream()
            .map(field ->
                new Field(
                    field.name(), context.newColumn(field.name(), field.type()), field.format()))
            .toList();
    Column rank = context.newColumn("rank", rows.rank().type());
    List<Column> inputs = rankThen(rows.rank(), wanted);
    PlanNode.Reduction last =
        new PlanNode.Reduction(
            new Pick(true, Column.types(inputs)), inputs, rankThen(rank, picked));
    return new Rows(
        new PlanNode.Aggregate(
            context.newLabel(),
            rows.node(),
            keys.stream().distinct().toList(),
            List.of(last),
            false),
        picked,
        rank);
  }

  private static List<Column> rankThen(Column rank, List<Field> fields) {
    return Stream.concat(Stream.of(rank), fields.stream().map(Field::column)).toList();
  }
}
