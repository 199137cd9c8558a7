package io.mainbeam.transform.script;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.script.JavaCode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Hop's "User defined Java expression". Each line sees the results of those before it, and
 * variables stay as they are written.
 */
@Summary(
    name = "User defined Java expression",
    note =
        "Of Hop's classes, only HopFunctions is available. The code runs on the workers, in their"
            + " time zone and locale.")
record JavaExpression(@JsonProperty("formula") List<Computation> lines) implements Transform {
  @Override
  public String errorCode() {
    return "UJE001";
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    for (Computation line : lines) {
      line.applyTo(
          row,
          context.conventions(),
          type -> {
            ValueType declared = requireNonNullElse(line.declaredType(), type);
            return new Operand(
                    compile(line.source(), declared, row.fields()),
                    context.conventions().format(declared))
                .as(type);
          });
    }
    return row.toRows();
  }

  static Expression compile(String source, ValueType type, List<Field> fields) {
    return JavaCode.compile(
        source, type, fields.stream().collect(Collectors.toMap(Field::name, Field::column)));
  }
}
