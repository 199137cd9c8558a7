package io.mainbeam.transform.combine;

import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.Reducer;
import io.mainbeam.expr.aggregate.Count;
import io.mainbeam.expr.aggregate.Pick;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Windowing;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Clocks;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Gathers reductions over the groups of some rows, and plans them as one aggregate. A reduction
 * reads either all rows or the distinct values of each group, which are counted first, so that no
 * worker has to hold a group's rows.
 */
public final class Grouping {
  /** Rows that reductions read. */
  final class Feed {
    private final Projection rows;
    private final Map<Expression, Column> computed = new HashMap<>();
    private final Map<List<Object>, PlanNode.Reduction> reductions = new LinkedHashMap<>();

    private Feed(Rows source) {
      rows = new Projection(context, source);
    }

    /** The column of a value, computed once. An error in the value is blamed on {@code name}. */
    Column column(String name, Expression value) {
      return computed.computeIfAbsent(value, key -> rows.compute(name, key));
    }

    /** The columns that will hold a reducer's results. Asking twice costs nothing more. */
    List<Column> reduce(String name, Reducer reducer, Expression... values) {
      List<Column> inputs = Stream.of(values).map(value -> column(name, value)).toList();
      return reductions
          .computeIfAbsent(
              List.of(reducer, inputs),
              key -> new PlanNode.Reduction(reducer, inputs, fresh(inputs)))
          .outputs();
    }
  }

  /** One row for each group and value, null included, with the number of rows that had it. */
  record Distinct(Feed feed, Column value, Column count) {}

  private final BindContext context;
  private final Column rank;
  private final boolean rowWhenEmpty;
  private final Feed all;
  private final List<Field> keyFields;
  private final List<Column> keys;
  private final Windowing windowing;
  private final Map<Column, Distinct> distincts = new LinkedHashMap<>();

  /** With {@code rowWhenEmpty}, an empty input gives one row. */
  public Grouping(BindContext context, Rows input, List<Field> groupBy, boolean rowWhenEmpty) {
    this(context, input, groupBy, rowWhenEmpty, Windowing.NONE);
  }

  private Grouping(
      BindContext context,
      Rows input,
      List<Field> groupBy,
      boolean rowWhenEmpty,
      Windowing windowing) {
    this.context = context;
    this.windowing = windowing;
    this.rowWhenEmpty = rowWhenEmpty;
    rank = input.rank();
    all = new Feed(input);
    keyFields =
        groupBy.stream()
            .map(field ->
                new Field(
                    field.name(),
                    all.column(field.name(), field.operand().comparable()),
                    field.format()))
            .toList();
    keys =
        Stream.concat(
                keyFields.stream().map(Field::column).distinct(),
                windowing.cuts() ? Clock.of(input.node()).window().stream() : Stream.empty())
            .toList();
  }

  /** Keeps the rows' windows apart too. An empty window gives no row. */
  static Grouping byWindow(BindContext context, Rows input, List<Field> groupBy) {
    return new Grouping(context, input, groupBy, false, Windowing.of(input.node()));
  }

  boolean takesSeveralSteps() {
    return !distincts.isEmpty();
  }

  /** Groups by values that are no fields. They stand first in the projection, in their order. */
  public static Grouping byValues(
      BindContext context, Rows input, List<Expression> keys, boolean rowWhenEmpty) {
    Projection keyed = new Projection(context, input);
    keyed.removeAll();
    keys.forEach(
        key -> keyed.add("key", new Operand(key, context.conventions().format(key.type()))));
    return new Grouping(context, keyed.toRows(), keyed.fields(), rowWhenEmpty);
  }

  /** The rank of each group's first or last row, and then the given values in that row. */
  public List<Column> pick(boolean last, List<Column> values) {
    List<Column> inputs = Stream.concat(Stream.of(rank), values.stream()).toList();
    return all.reduce("rank", new Pick(last, Column.types(inputs)), inputs.toArray(Column[]::new));
  }

  Feed all() {
    return all;
  }

  /** The order of the input's rows. */
  Column rank() {
    return rank;
  }

  boolean givesRowWhenEmpty() {
    return rowWhenEmpty;
  }

  Distinct distinct(String name, Expression value) {
    return distincts.computeIfAbsent(
        all.column(name, value),
        column -> {
          Column one = all.column("count", Literal.of(1));
          Column count = context.newColumn("count", INTEGER);
          PlanNode counted =
              new PlanNode.Aggregate(
                  context.newLabel(),
                  all.rows.toRows().node(),
                  Stream.concat(keys.stream(), Stream.of(column)).distinct().toList(),
                  List.of(new PlanNode.Reduction(new Count(), List.of(one), List.of(count))),
                  false);
          return new Distinct(new Feed(unranked(counted)), column, count);
        });
  }

  /** One row for each group, in the order of the keys, which are its only fields so far. */
  public Projection toProjection() {
    List<Feed> feeds =
        Stream.concat(
                Stream.of(all).filter(feed -> distincts.isEmpty() || !feed.reductions.isEmpty()),
                distincts.values().stream().map(Distinct::feed))
            .toList();
    PlanNode.Aggregate groups =
        feeds.size() == 1
            ? new PlanNode.Aggregate(
                context.newLabel(),
                feeds.get(0).rows.toRows().node(),
                keys,
                List.copyOf(feeds.get(0).reductions.values()),
                rowWhenEmpty)
            : aggregateUnion(feeds);
    Projection result = new Projection(context, unranked(groups));
    for (Field key : keyFields) {
      result.add(
          key.name(), new Operand(groups.keys().get(keys.indexOf(key.column())), key.format()));
    }
    if (windowing.cuts()) {
      Clocks.settle(
          result,
          windowing,
          groups.keys().get(keys.size() - 2),
          groups.keys().get(keys.size() - 1));
    }
    result.rankBy(groups.keys().isEmpty() ? Literal.of(0) : Ranks.of(groups.keys()));
    return result;
  }

  // Each feed is null in the columns of the others, and reducers pass over null.
  private PlanNode.Aggregate aggregateUnion(List<Feed> feeds) {
    List<Column> mergedKeys = fresh(keys);
    List<Column> outputs = new ArrayList<>(mergedKeys);
    List<List<Column>> sources =
        feeds.stream().<List<Column>>map(feed -> new ArrayList<>(keys)).toList();
    List<PlanNode.Reduction> reductions = new ArrayList<>();
    for (int owner = 0; owner < feeds.size(); owner++) {
      for (PlanNode.Reduction reduction : feeds.get(owner).reductions.values()) {
        List<Column> merged = fresh(reduction.inputs());
        outputs.addAll(merged);
        reductions.add(new PlanNode.Reduction(reduction.reducer(), merged, reduction.outputs()));
        for (int side = 0; side < feeds.size(); side++) {
          for (Column input : reduction.inputs()) {
            sources
                .get(side)
                .add(
                    side == owner
                        ? input
                        : feeds.get(side).column("none", Literal.nullOf(input.type())));
          }
        }
      }
    }
    PlanNode union =
        new PlanNode.Union(
            context.newLabel(),
            feeds.stream().map(feed -> feed.rows.toRows().node()).toList(),
            sources.stream().map(List::copyOf).toList(),
            List.copyOf(outputs));
    return new PlanNode.Aggregate(
        context.newLabel(), union, mergedKeys, List.copyOf(reductions), rowWhenEmpty);
  }

  // An aggregate has no rank column; this one is either replaced or never read.
  private Rows unranked(PlanNode node) {
    return new Rows(node, List.of(), rank);
  }

  private List<Column> fresh(List<Column> columns) {
    return columns.stream().map(column -> context.newColumn(column.name(), column.type())).toList();
  }
}
