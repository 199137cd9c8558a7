package io.mainbeam.transform.combine;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Clocks;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Memory group by": one row for each distinct key, wherever its rows stand. */
@Summary(name = "Memory group by", note = "A group's concatenation must fit one worker.")
record MemoryGroupBy(
    @JsonProperty("group/field") List<Key> keys,
    @JsonProperty("fields/field") List<AggregateFunctions.Aggregate> aggregates,
    @JsonProperty("give_back_row") boolean rowWhenEmpty)
    implements Transform {
  record Key(String name) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<Field> groupBy = keys.stream().map(key -> input.field(key.name())).toList();
    if (!Clocks.areWindowed(input)) {
      return aggregate(context, input, new Grouping(context, input, groupBy, rowWhenEmpty))
          .toRows();
    }
    List<Expression> values = groupBy.stream().map(key -> key.operand().comparable()).toList();
    Rows windowed = Clocks.mergeSessions(context, input, values);
    Grouping grouping = Grouping.byWindow(context, windowed, groupBy);
    Projection result = aggregate(context, windowed, grouping);
    if (grouping.takesSeveralSteps() && input.node().isUnbounded()) {
      // A window closes once, so the steps cannot each wait for it.
      Rows gathered = Clocks.gather(context, windowed, values, false);
      result = aggregate(context, gathered, Grouping.byWindow(context, gathered, groupBy));
    }
    return result.toRows();
  }

  private Projection aggregate(BindContext context, Rows input, Grouping grouping) {
    List<Operand> values =
        aggregates.stream().map(new AggregateFunctions(context, input, grouping)::bind).toList();
    Projection row = grouping.toProjection();
    row.addAll(aggregates.stream().map(AggregateFunctions.Aggregate::name).toList(), values);
    return row;
  }
}
