package io.mainbeam.transform.order;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.INTEGER;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.function.Arithmetic;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.expr.running.Lag;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hop's "Row flattener": puts one field's values from some consecutive rows side by side. The other
 * fields are those of the last of these rows.
 */
@Summary(name = "Row flattener")
record Flattener(
    @JsonProperty("field_name") String source,
    @JsonProperty("fields/field") List<Keys.Name> targets)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Field flattened = input.field(source);
    if (targets.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "there is no target field")
          .withFix("list one for each of the rows that become one");
    }
    Runs all = new Runs(context, input, List.of());
    Expression rowsBefore = Numbering.rowsBefore(all);
    Expression isLastOfAll = Nulls.isNull(all.backward("next", INTEGER, new Lag(1), Literal.of(1)));
    List<Column> lags =
        IntStream.range(0, targets.size())
            .mapToObj(distance ->
                all.forward(source, flattened.type(), new Lag(distance), flattened.column()))
            .toList();
    Projection placed = new Projection(context, all.toRows());
    int count = targets.size();
    Column place = placed.compute("place", Arithmetic.remainder(rowsBefore, Literal.of(count)));
    Expression endsBatch = Logic.or(Comparison.EQUAL.of(place, Literal.of(count - 1)), isLastOfAll);
    Projection row = new Projection(context, context.filter(placed.toRows(), endsBatch));
    row.removeAll();
    input.fields().stream()
        .filter(field -> !field.equals(flattened))
        .forEach(field -> row.add(field.name(), field.operand()));
    for (int target = 0; target < count; target++) {
      row.add(targets.get(target).name(), flattened.operand().with(valueAt(target, place, lags)));
    }
    return row.toRows();
  }

  /**
   * A batch's value at one place, as its last row sees it behind; null where the batch is short.
   */
  private static Expression valueAt(int target, Column lastPlace, List<Column> lags) {
    return Calls.seeingNulls(
        "value_" + (target + 1),
        lags.get(0).type(),
        () ->
            (arguments, row, out) -> {
              int distance = (int) arguments[0].getLong(row) - target;
              if (distance < 0) {
                out.addNull();
              } else {
                out.add(arguments[1 + distance], row);
              }
            },
        Stream.concat(Stream.of(lastPlace), lags.stream()).toArray(Expression[]::new));
  }
}
