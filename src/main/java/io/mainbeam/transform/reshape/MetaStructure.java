package io.mainbeam.transform.reshape;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.flow.RowCount;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hop's "Metadata structure of stream": a row for each field, if the input has any rows. */
@Summary(
    name = "Metadata structure of stream",
    note = "Comments are empty, and the origin is the last transform that computed the field.")
record MetaStructure(
    @Nullable Boolean includePositionField,
    String positionFieldname,
    @Nullable Boolean includeFieldnameField,
    String fieldFieldname,
    @Nullable Boolean includeCommentsField,
    String commentsFieldname,
    @Nullable Boolean includeTypeField,
    String typeFieldname,
    @Nullable Boolean includeLengthField,
    String lengthFieldname,
    @Nullable Boolean includePrecisionField,
    String precisionFieldname,
    @Nullable Boolean includeMaskField,
    String maskFieldname,
    @Nullable Boolean includeOriginField,
    String originFieldname,
    @Nullable Boolean outputRowcount,
    String rowcountField)
    implements Transform {
  /** One of the new fields. It is included unless its setting says otherwise. */
  private record Fact(
      @Nullable Boolean included,
      String name,
      String usualName,
      ValueType type,
      Function<Field, @Nullable Object> value) {}

  private record Listing(List<Literal> cells, int width, int height) implements Expander {
    @Override
    public String describe() {
      return "into %s rows that describe fields".formatted(height);
    }

    @Override
    public Worker start(int[] wanted) {
      return (arguments, row, out) -> {
        for (int line = 0; line < height; line++) {
          for (int place : wanted) {
            Literal cell = cells.get(line * width + place);
            cell.type().write(cell.value(), out.column(place));
          }
          out.endRow();
        }
      };
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<Fact> facts =
        facts(input).stream().filter(fact -> requireNonNullElse(fact.included(), true)).toList();
    List<Column> columns =
        facts.stream()
            .map(fact ->
                context.newColumn(
                    fact.name().isEmpty() ? fact.usualName() : fact.name(), fact.type()))
            .toList();
    List<Literal> cells =
        input.fields().stream()
            .flatMap(field ->
                facts.stream().map(fact -> new Literal(fact.type(), fact.value().apply(field))))
            .toList();
    Rows total = RowCount.of(context, input);
    Column count = total.rank();
    Rows unlessEmpty = context.filter(total, Comparison.NOT_EQUAL.of(count, Literal.of(0)));
    Projection row =
        new Projection(
            context,
            Expanded.of(
                    context,
                    unlessEmpty,
                    new Listing(cells, facts.size(), input.fields().size()),
                    List.of(),
                    columns)
                .rows());
    columns.forEach(column ->
        row.add(column.name(), new Operand(column, context.conventions().format(column.type()))));
    if (requireNonNullElse(outputRowcount, true)) {
      row.add(
          rowcountField.isEmpty() ? "Rowcount" : rowcountField,
          new Operand(count, context.conventions().format(INTEGER)));
    }
    return row.toRows();
  }

  private List<Fact> facts(Rows input) {
    List<PlanNode> nodes = new Plan(List.of(input.node()), List.of()).nodes();
    return List.of(
        new Fact(
            includePositionField,
            positionFieldname,
            "Position",
            INTEGER,
            field -> input.fields().indexOf(field) + 1L),
        new Fact(includeFieldnameField, fieldFieldname, "Fieldname", STRING, Field::name),
        new Fact(includeCommentsField, commentsFieldname, "Comments", STRING, field -> null),
        new Fact(includeTypeField, typeFieldname, "Type", STRING, field -> field.type().toString()),
        new Fact(
            includeLengthField,
            lengthFieldname,
            "Length",
            INTEGER,
            field -> (long) field.format().length()),
        new Fact(
            includePrecisionField,
            precisionFieldname,
            "Precision",
            INTEGER,
            MetaStructure::precision),
        new Fact(
            includeMaskField,
            maskFieldname,
            "FormatMask",
            STRING,
            field -> field.format().mask().isEmpty() ? null : field.format().mask()),
        new Fact(
            includeOriginField,
            originFieldname,
            "Origin",
            STRING,
            field -> origin(field.column(), nodes)));
  }

  private static long precision(Field field) {
    return field.type() == INTEGER
        ? 0
        : field.type() == STRING || field.type() == DATE ? -1 : field.format().precision();
  }

  private static String origin(Column column, List<PlanNode> nodes) {
    PlanNode maker =
        nodes.stream().filter(node -> node.outputs().contains(column)).findFirst().orElseThrow();
    return maker instanceof PlanNode.Union union
        ? origin(union.sources().get(0).get(union.outputs().indexOf(column)), nodes)
        : maker.label().place().transform();
  }
}
