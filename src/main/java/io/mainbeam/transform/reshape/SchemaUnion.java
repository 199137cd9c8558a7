package io.mainbeam.transform.reshape;

import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Literal;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives several streams the same fields: all that any of them has, by name. */
final class SchemaUnion {
  private SchemaUnion() {}

  /** The streams, in their order and by their names. A field with two types becomes a String. */
  static Map<String, Rows> of(BindContext context, List<String> inputs) {
    Map<String, Rows> streams = new LinkedHashMap<>();
    Require.some("input", inputs).forEach(input -> streams.put(input, context.input(input)));
    Map<String, Field> merged = new LinkedHashMap<>();
    for (Rows rows : streams.values()) {
      for (Field field : rows.fields()) {
        merged.merge(
            field.name().toLowerCase(Locale.ROOT),
            field,
            (first, other) ->
                first.type() == other.type()
                    ? first
                    : new Field(
                        first.name(), context.newColumn(first.name(), STRING), first.format()));
      }
    }
    streams.replaceAll((name, rows) -> {
      Projection row = new Projection(context, rows);
      row.removeAll();
      for (Field field : merged.values()) {
        row.add(
            field.name(),
            field
                .operand()
                .with(
                    rows.find(field.name())
                        .map(own -> own.operand().as(field.type()))
                        .orElse(Literal.nullOf(field.type()))));
      }
      return row.toRows();
    });
    return streams;
  }
}
