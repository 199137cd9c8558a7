package io.mainbeam.transform.reshape;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.plan.Expander;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.CommonType;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Hop's "Row normaliser": turns fields into rows, one for each type that the lines name. */
@Summary(name = "Row normaliser")
record Normaliser(
    @JsonProperty("typefield") String typeField, @JsonProperty("fields/field") List<Line> lines)
    implements Transform {
  record Line(
      @JsonProperty("name") String source,
      @JsonProperty("value") String type,
      @JsonProperty("norm") String target) {}

  /** The arguments are the values of all the new rows, one row after another. */
  private record Unpivot(int rows, int width) implements Expander {
    @Override
    public String describe() {
      return "into %s rows".formatted(rows);
    }

    @Override
    public double growth() {
      return rows;
    }

    @Override
    public Worker start(int[] wanted) {
      return (arguments, row, out) -> {
        for (int made = 0; made < rows; made++) {
          for (int place : wanted) {
            out.column(place).add(arguments.columns()[made * width + place], row);
          }
          out.endRow();
        }
      };
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<String> types = Require.some("field", lines).stream().map(Line::type).distinct().toList();
    List<Field> made = new ArrayList<>();
    int longest = types.stream().mapToInt(String::length).max().orElse(0);
    made.add(
        new Field(
            Require.name("the type field", typeField),
            context.newColumn(typeField, STRING),
            context.conventions().format(STRING).withSize(longest, -1)));
    for (String target :
        lines.stream()
            .map(line ->
                Require.name(
                    "the new field for " + MainBeamException.quote(line.source()), line.target()))
            .distinct()
            .toList()) {
      List<Field> sources =
          lines.stream()
              .filter(line -> line.target().equals(target))
              .map(line -> input.field(line.source()))
              .toList();
      ValueType type = CommonType.of(sources);
      made.add(
          new Field(
              target,
              context.newColumn(target, type),
              sources.stream()
                  .filter(source -> source.type() == type)
                  .map(Field::format)
                  .findFirst()
                  .orElse(context.conventions().format(type))));
    }
    List<Expression> values = new ArrayList<>();
    for (String type : types) {
      values.add(Literal.of(type));
      made.subList(1, made.size()).forEach(target -> values.add(valueOf(input, type, target)));
    }
    Projection row =
        new Projection(
            context,
            Expanded.of(
                    context,
                    input,
                    new Unpivot(types.size(), made.size()),
                    values,
                    made.stream().map(Field::column).toList())
                .rows());
    made.forEach(field -> row.add(field.name(), field.operand()));
    lines.stream().map(line -> input.field(line.source()).name()).distinct().forEach(row::remove);
    return row.toRows();
  }

  private Expression valueOf(Rows input, String type, Field target) {
    List<String> sources =
        lines.stream()
            .filter(line -> line.type().equals(type) && line.target().equals(target.name()))
            .map(Line::source)
            .toList();
    if (sources.size() > 1) {
      throw new MainBeamException(
              BAD_SETTING,
              "%s all fill %s in the row of type %s"
                  .formatted(
                      MainBeamException.quoteAll(sources),
                      MainBeamException.quote(target.name()),
                      MainBeamException.quote(type)))
          .withFix("give each its own type or its own new field");
    }
    return sources.isEmpty()
        ? Literal.nullOf(target.type())
        : input.field(sources.get(0)).operand().as(target.type());
  }
}
