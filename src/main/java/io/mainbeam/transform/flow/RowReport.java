package io.mainbeam.transform.flow;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.Expander;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Rows;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Does something with a text about each row, and gives no rows. As it ends a branch of its own, it
 * runs whether or not anything reads the transform's rows.
 */
record RowReport(String describe, Action action) implements Expander {
  /** Takes a row's values as text, each safe within one line. */
  interface Action extends Serializable {
    void accept(List<String> values);
  }

  void run(BindContext context, Rows rows, List<Operand> values) {
    context.run(
        Expanded.of(
                context,
                rows,
                this,
                values.stream().map(value -> value.as(STRING)).toList(),
                List.of())
            .rows());
  }

  /** A row's number, as a value to report. */
  static Operand number(BindContext context, Expression number) {
    return new Operand(number, context.conventions().format(INTEGER).withMask("0"));
  }

  @Override
  public Worker start(int[] wanted) {
    return (values, row, out) ->
        action.accept(
            Stream.of(values.columns())
                .map(value ->
                    value.isNull(row)
                        ? "null"
                        : MainBeamException.withoutControls(value.getText(row)))
                .toList());
  }
}
