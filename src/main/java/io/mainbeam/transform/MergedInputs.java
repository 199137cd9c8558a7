package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.DATE;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Ranks;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges the rows of several hops by position, as Hop does, unless that would mix fields up. */
public final class MergedInputs {
  private MergedInputs() {}

  /** Rows that were split and are merged again get their old order. The keys name the inputs. */
  public static Rows merge(BindContext context, Map<String, Rows> inputs) {
    return merge(
        context, inputs, (rows, place) -> Ranks.of(List.of(), rows.rank(), Literal.of(place)));
  }

  /** {@code ranking} gives a Binary rank for the rows of the input at each place. */
  public static Rows merge(
      BindContext context,
      Map<String, Rows> inputs,
      BiFunction<Rows, Integer, Expression> ranking) {
    Map.Entry<String, Rows> first = inputs.entrySet().iterator().next();
    if (inputs.size() == 1) {
      return first.getValue();
    }
    requireSameLayout(inputs);
    Clocks.shared(inputs.values());
    List<String> clock = new ArrayList<>(List.of(Clock.TIME, Clock.START, Clock.END));
    inputs
        .values()
        .forEach(rows ->
            clock.retainAll(Clock.of(rows.node()).columns().stream().map(Column::name).toList()));
    List<PlanNode> nodes = new ArrayList<>();
    List<List<Column>> sources = new ArrayList<>();
    for (Map.Entry<String, Rows> input : inputs.entrySet()) {

      Projection ranked = new Projection(context, input.getValue());
      ranked.rankBy(ranking.apply(input.getValue(), nodes.size()));
      Rows rows = ranked.toRows();
      nodes.add(rows.node());
      sources.add(
          layout(
              rows.fields(),
              Clock.of(rows.node()).columns().stream()
                  .filter(column -> clock.contains(column.name())),
              rows.rank()));
    }
    List<Field> fields =
        first.getValue().fields().stream()
            .map(field ->
                new Field(
                    field.name(), context.newColumn(field.name(), field.type()), field.format()))
            .toList();
    Column rank = context.newColumn("rank", BINARY);
    List<Column> outputs =
        layout(fields, clock.stream().map(name -> Clock.mark(context.newColumn(name, DATE))), rank);
    return new Rows(new PlanNode.Union(context.newLabel(), nodes, sources, outputs), fields, rank);
  }

  private static List<Column> layout(List<Field> fields, Stream<Column> clock, Column rank) {
    return Stream.of(fields.stream().map(Field::column), clock, Stream.of(rank))
        .flatMap(columns -> columns)
        .toList();
  }

  /** Refuses inputs whose fields cannot be paired by position. The keys name the inputs. */
  public static void requireSameLayout(Map<String, Rows> inputs) {
    Map.Entry<String, Rows> first = inputs.entrySet().iterator().next();
    for (Map.Entry<String, Rows> input : inputs.entrySet()) {
      if (!sameLayout(first.getValue().fields(), input.getValue().fields())) {
        throw new MainBeamException(
                TYPE_MISMATCH,
                "its inputs have different fields: %s, but %s"
                    .formatted(describe(first), describe(input)))
            .withFix(
                "give both the same fields, in the same order, with a Select values transform");
      }
    }
  }

  private static boolean sameLayout(List<Field> fields, List<Field> others) {
    return fields.size() == others.size()
        && IntStream.range(0, fields.size())
            .allMatch(index -> {
              String name = others.get(index).name();
              boolean moved =
                  !fields.get(index).name().equalsIgnoreCase(name)
                      && fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
              return !moved && fields.get(index).type() == others.get(index).type();
            });
  }

  private static String describe(Map.Entry<String, Rows> input) {
    return MainBeamException.quote(input.getKey())
        + " gives "
        + input.getValue().fields().stream()
            .map(field -> field.name() + " " + field.type())
            .collect(joining(", ", "[", "]"));
  }
}
