package io.mainbeam.transform.script;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Unshown;
import io.mainbeam.expr.formula.Formulas;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hop's "Formula": fields from formulas in Excel's language. Each sees the results of those before
 * it.
 */
@Summary(
    name = "Formula",
    note =
        "A function that is not supported is refused by name. As in Hop, #N/A gives null,"
            + " and any other error fails the row.")
record Formula(@JsonProperty("formulas/formula") List<Computation> lines) implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Conventions conventions = context.conventions();
    Projection row = new Projection(context, input);
    // A line that replaces a field lends it its own name, for the formulas to use.
    Map<String, String> aliases = new HashMap<>();
    lines.stream()
        .filter(line -> !line.replaced().isEmpty())
        .forEach(line -> aliases.put(line.name(), line.replaced()));
    for (Computation line : lines) {
      Formulas.Scope scope =
          new Formulas.Scope(
              name -> row.field(aliases.getOrDefault(name, name)).operand(),
              input.rank(),
              conventions,
              line.nullIsNotAvailable());
      ValueType declared = line.declaredType();
      line.applyTo(
          row,
          conventions,
          type -> {
            ValueType first = declared != null && declared.isTemporal() ? declared : type;
            String source = context.variables().resolve(line.source());
            Expression value =
                new Operand(Formulas.compile(source, first, scope), conventions.format(first))
                    .as(type);
            return source.equals(line.source()) ? value : Unshown.as(line.source(), value);
          });
    }
    return row.toRows();
  }
}
