package io.mainbeam.transform.replace;

import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.TypedText;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Format;
import java.util.List;

/** Hop's "Null if". Like Hop, it leaves variables in the values as they are written. */
@Summary(name = "Null if")
record NullIf(@JsonProperty("fields/field") List<NewValue> lines) implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    for (NewValue line : lines) {
      Field field = row.field(line.name());
      Format format = context.conventions().format(field.type()).withMask(field.format().mask());
      Literal value =
          field.type() == STRING
              ? Literal.of(line.value())
              : Require.about(
                  "the value for",
                  field.name(),
                  () -> TypedText.formatted(line.value(), field.type(), format));
      row.replace(
          field.name(),
          field.name(),
          field
              .operand()
              .with(
                  new If(
                      Collations.isExact(field.operand())
                          ? Comparison.EQUAL.of(field.column(), value)
                          : Comparison.EQUAL.of(field.operand(), field.operand().with(value)),
                      Literal.nullOf(field.type()),
                      field.column())));
    }
    return row.toRows();
  }
}
