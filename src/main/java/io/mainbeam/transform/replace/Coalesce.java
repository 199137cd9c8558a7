package io.mainbeam.transform.replace;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.CommonType;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Hop's "Coalesce fields": the first of some fields that is not null. Every line reads the incoming
 * row.
 */
@Summary(name = "Coalesce fields")
record Coalesce(
    @JsonProperty("fields/field") List<Line> lines,
    @JsonProperty("empty_is_null") boolean emptyIsNull)
    implements Transform {
  record Line(
      String name, String type, @JsonProperty("remove") boolean removesSources, String input) {
    List<Field> sources(Rows rows) {
      return Pattern.compile(",")
          .splitAsStream(input)
          .map(String::strip)
          .filter(source -> !source.isEmpty())
          .map(rows::field)
          .toList();
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Projection row = new Projection(context, input);
    lines.stream()
        .filter(Line::removesSources)
        .flatMap(line ->
            line.sources(input).stream()
                .map(Field::name)
                .filter(name -> !name.equalsIgnoreCase(target(line, context))))
        .distinct()
        .forEach(row::remove);
    for (Line line : lines) {
      List<Field> sources = line.sources(input);
      ValueType type = requireNonNullElse(ValueType.named(line.type()), CommonType.of(sources));
      Expression value = Literal.nullOf(type);
      for (int place = sources.size() - 1; place >= 0; place--) {
        Field source = sources.get(place);
        Expression present =
            source.type() == BINARY || (emptyIsNull && source.type() == STRING)
                ? Nulls.ifEmpty(source.column())
                : source.column();
        Expression converted = source.operand().with(present).as(type);
        value =
            place == sources.size() - 1
                ? converted
                : new If(Nulls.isNull(present), value, converted);
      }
      row.put(target(line, context), new Operand(value, context.conventions().format(type)));
    }
    return row.toRows();
  }

  private static String target(Line line, BindContext context) {
    return Require.name("a result field", context.variables().resolve(line.name()).strip());
  }
}
