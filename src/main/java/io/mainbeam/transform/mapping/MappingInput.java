package io.mainbeam.transform.mapping;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.TypedField;
import java.util.List;

/**
 * Hop's "Mapping input", in a pipeline that runs on its own: the listed fields, and no rows. In a
 * mapping, the caller's rows take its place.
 */
@Summary(name = "Mapping input", note = "All of the caller's fields come in, as they are.")
record MappingInput(@JsonProperty("fields/field") List<TypedField> fields) implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    if (!context.inputNames().isEmpty()) {
      return context.input();
    }
    Projection row =
        new Projection(context, context.filter(ListedRows.one(context), Literal.FALSE));
    fields.stream()
        .filter(field -> !field.name().isEmpty())
        .forEach(field ->
            row.add(
                field.name(),
                new Operand(
                    Literal.nullOf(field.valueType()), field.format(context.conventions()))));
    return row.toRows();
  }
}
