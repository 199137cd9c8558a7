package io.mainbeam.transform.generate;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.DATE;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.math.LongMath;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.plan.Ticks;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Clocks;
import io.mainbeam.transform.Copies;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.TypedField;
import java.util.List;
import java.util.Map;

/** Hop's "Generate rows": one row, many times. Variables in the values stay as they are written. */
@Summary(
    name = "Generate rows",
    note = "\"Never stop generating rows\" makes the pipeline a stream.")
record RowGenerator(
    @JsonProperty("fields/field") List<TypedField> fields,
    String limit,
    String copies,
    @JsonProperty("never_ending") boolean neverEnding,
    @JsonProperty("interval_in_ms") String interval,
    @JsonProperty("row_time_field") String timeField,
    @JsonProperty("last_time_field") String previousTimeField)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Generators.dropInputs(context);

    List<TypedField> typed = fields.stream().filter(field -> !field.type().isEmpty()).toList();
    List<Literal> values =
        typed.stream()
            .map(field ->
                field.blamedFor("the field", () -> field.read(field.text(), context.conventions())))
            .toList();
    return neverEnding
        ? endless(context, typed, values)
        : Rows.read(
            context,
            new RepeatedRow(
                values,
                0,
                LongMath.saturatedMultiply(
                    count(context, "the limit", limit), Copies.parseCount(context, copies))),
            Generators.declare(context, typed));
  }

  private Rows endless(BindContext context, List<TypedField> typed, List<Literal> values) {
    long millis = count(context, "the interval", interval);
    Rows ticks = Rows.read(context, new Ticks(millis), List.of());
    Projection row = new Projection(context, ticks);
    Column now = Clocks.time(ticks);
    Expression previous =
        new If(
            Comparison.EQUAL.of(ticks.rank(), Literal.of(0)),
            Literal.nullOf(DATE),
            Clocks.plus(now, -millis));
    for (Map.Entry<String, Expression> time :
        List.of(
            Map.<String, Expression>entry(timeField, now),
            Map.entry(previousTimeField, previous))) {
      if (!time.getKey().isEmpty()) {
        row.add(
            time.getKey(),
            new Operand(
                row.copy(time.getKey(), time.getValue()), context.conventions().format(DATE)));
      }
    }
    for (int place = 0; place < typed.size(); place++) {
      row.add(
          typed.get(place).name(),
          new Operand(values.get(place), typed.get(place).format(context.conventions())));
    }
    return row.toRows();
  }

  private static long count(BindContext context, String setting, String text) {
    long count = WholeNumbers.read(setting, text, context.variables());
    if (count < 0) {
      throw new MainBeamException(BAD_SETTING, setting + " cannot be " + count)
          .withFix("give 0 or more");
    }
    return count;
  }
}
