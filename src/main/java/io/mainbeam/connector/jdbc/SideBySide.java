package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;

import com.google.common.collect.Streams;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.aggregate.Pick;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes one row with the values of all the rows, of which there must be just so many. */
final class SideBySide {
  private SideBySide() {}

  static Rows of(BindContext context, Rows rows, int count) {
    Runs runs = new Runs(context, rows, List.of());
    Column number = runs.number();
    Projection places = new Projection(context, runs.toRows());
    List<PlanNode.Reduction> picks = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (int place = 1; place <= count; place++) {
      Column isThere =
          places.compute(
              "place",
              new If(
                  Comparison.EQUAL.of(number, Literal.of(place)), number, Literal.nullOf(INTEGER)));
      List<Column> inputs =
          Stream.concat(Stream.of(isThere), rows.fields().stream().map(Field::column)).toList();
      List<Column> outputs =
          inputs.stream().map(column -> context.newColumn(column.name(), column.type())).toList();
      picks.add(new PlanNode.Reduction(new Pick(false, Column.types(inputs)), inputs, outputs));
      Streams.forEachPair(
          rows.fields().stream(),
          outputs.stream().skip(1),
          (field, column) -> fields.add(new Field(field.name(), column, field.format())));
    }
    Column total = context.newColumn("rows", INTEGER);
    picks.add(
        new PlanNode.Reduction(new Pick(true, List.of(INTEGER)), List.of(number), List.of(total)));
    PlanNode one =
        new PlanNode.Aggregate(context.newLabel(), places.toRows().node(), List.of(), picks, true);
    return context.filter(
        new Rows(one, fields, total),
        Calls.seeingNulls(
            "fills_the_query",
            BOOLEAN,
            () ->
                (totals, row, out) -> {
                  if (totals[0].getLong(row) != count) {
                    throw new MainBeamException(
                            BAD_VALUE,
                            "the query takes the values of %s rows, but %s came"
                                .formatted(count, totals[0].getLong(row)))
                        .withFix("send that many, or execute the query for each row");
                  }
                  out.addBoolean(true);
                },
            total));
  }
}
