package io.mainbeam.transform.combine;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import com.google.common.collect.Streams;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Windowing;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Clocks;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Several inputs, joined one after another on equal keys. It joins by hash, so they need no sort.
 *
 * @param sides each input's fields and rank, which are null in a row that it has no part in
 * @param order sorts the rows by their keys, in the direction of a sort just above the first input
 */
public record KeyJoin(PlanNode node, List<Rows> sides, List<Ranks.Part> order) {
  /** An input, and the names of its keys. */
  public record Input(Rows rows, List<String> keys) {}

  /**
   * Whether rows without a partner come out: those of the earlier inputs, and those of the next.
   */
  public record Unmatched(boolean left, boolean right) {
    public static final Unmatched NONE = new Unmatched(false, false);
    public static final Unmatched ALL = new Unmatched(true, true);
  }

  public static KeyJoin of(BindContext context, List<Input> inputs, Unmatched kept) {
    return join(context, inputs, kept, false);
  }

  /**
   * Pairs a key's first rows with each other, then its second rows, and so on. The rest follow
   * alone.
   */
  public static KeyJoin pairingOff(BindContext context, Input left, Input right) {
    KeyJoin join = join(context, List.of(left, right), Unmatched.ALL, true);
    Ranks.Part isAlone = new Ranks.Part(Nulls.isNull(join.sides().get(0).rank()), Ranks.Kind.VALUE);
    return new KeyJoin(
        join.node(),
        join.sides(),
        Stream.concat(join.order().stream(), Stream.of(isAlone)).toList());
  }

  private static KeyJoin join(
      BindContext context, List<Input> inputs, Unmatched kept, boolean pairsOff) {
    List<ValueType> types = keyTypes(inputs);
    Input first = inputs.get(0);
    JoinSide left = keyed(JoinSide.left(context, first.rows()), first, first, types);
    List<Rows> sides = new ArrayList<>(List.of(left.toRows()));
    PlanNode node = sides.get(0).node();
    boolean byWindow = isByWindow(inputs);
    List<Column> keys = left.keys();
    for (Input input : inputs.subList(1, inputs.size())) {
      JoinSide right = keyed(JoinSide.right(context, input.rows()), input, first, types);
      Rows rightRows = right.toRows();
      List<Column> columns =
          Stream.concat(sides.stream().flatMap(JoinSide::carried), keys.stream())
              .distinct()
              .toList();
      PlanNode leftNode = node;
      node =
          new PlanNode.Join(
              context.newLabel(),
              new PlanNode.Side(
                  node,
                  withWindow(keys, byWindow, node),
                  Stream.concat(
                          columns.stream().filter(column -> !Clock.holds(column)),
                          Clock.of(node).columns().stream())
                      .toList(),
                  kept.left(),
                  pairsOff ? sides.get(0).rank() : null),
              JoinSide.side(rightRows, right.keys(), kept.right())
                  .withKeys(withWindow(right.keys(), byWindow, rightRows.node()))
                  .withTurn(pairsOff ? rightRows.rank() : null));
      node = withClock(context, rightRows.from(node), leftNode, rightRows.node(), byWindow);
      sides.add(rightRows);
      if (kept.right()) {
        Projection either = new Projection(context, rightRows.from(node));
        keys =
            Streams.zip(
                    keys.stream(),
                    right.keys().stream(),
                    (key, other) -> either.compute(key.name(), Nulls.coalesce(key, other)))
                .toList();
        node = either.toRows().node();
      }
    }
    return new KeyJoin(
        node,
        List.copyOf(sides),
        Streams.zip(
                keys.stream(),
                first.keys().stream(),
                (key, name) -> new Ranks.Part(key, direction(first.rows(), name)))
            .toList());
  }

  /** The fields of all sides. Within a key, the rows follow the order of the given sides. */
  public Projection toProjection(BindContext context, List<Rows> ranking) {
    Projection row = new Projection(context, sides.get(0).from(node));
    sides.stream()
        .skip(1)
        .flatMap(side -> side.fields().stream())
        .forEach(field -> row.add(field.name(), field.operand()));
    row.rankBy(
        Ranks.by(
            Stream.concat(
                    order.stream(),
                    ranking.stream().map(side -> new Ranks.Part(side.rank(), Ranks.Kind.RANK)))
                .toList()));
    return row;
  }

  private static boolean isByWindow(List<Input> inputs) {
    List<Rows> all = inputs.stream().map(Input::rows).toList();
    if (!all.stream().allMatch(Clocks::areWindowed)
        || all.stream().map(rows -> rows.node().isUnbounded()).distinct().count() > 1) {
      return false;
    }
    if (Clocks.shared(all).merges() && !all.get(0).node().isUnbounded()) {
      throw new MainBeamException(NOT_SUPPORTED, "only streams can be joined by session window")
          .withFix("use fixed or sliding windows, or put the window below the join");
    }
    return true;
  }

  private static List<Column> withWindow(List<Column> keys, boolean byWindow, PlanNode side) {
    return byWindow
        ? Stream.concat(keys.stream(), Clock.of(side).window().stream()).toList()
        : keys;
  }

  /** A joined row stands in the window of whichever side it has. */
  private static PlanNode withClock(
      BindContext context, Rows joined, PlanNode left, PlanNode right, boolean byWindow) {
    Projection row = new Projection(context, joined);
    if (byWindow) {
      List<Expression> window =
          Streams.zip(
                  Clock.of(left).window().stream(),
                  Clock.of(right).window().stream(),
                  (Column one, Column other) -> Nulls.coalesce(one, other))
              .toList();
      Clocks.settle(row, Windowing.of(left), window.get(0), window.get(1));
    } else {
      Clocks.copy(
          row,
          Windowing.of(Windowing.of(left).cuts() ? left : right),
          Clock.of(left),
          Clock.of(right));
    }
    return row.toRows().node();
  }

  /** As in Hop, the keys of every input are compared in the collation of {@code first}. */
  private static JoinSide keyed(JoinSide side, Input input, Input first, List<ValueType> types) {
    for (int place = 0; place < types.size(); place++) {
      Field key = side.field(input.keys().get(place));
      Operand value =
          first
              .rows()
              .field(first.keys().get(place))
              .operand()
              .with(key.operand().as(types.get(place)));
      side.addKey(key, Collations.collate(value));
    }
    return side;
  }

  /** Hop compares keys in the direction that they were sorted in. */
  private static Ranks.Kind direction(Rows rows, String key) {
    Set<Column> descending = new HashSet<>();
    Order.sortKeys(rows).stream()
        .filter(part -> part.kind() == Ranks.Kind.DESCENDING)
        .forEach(part -> part.value().collectColumns(descending));
    return descending.contains(rows.field(key).column()) ? Ranks.Kind.DESCENDING : Ranks.Kind.VALUE;
  }

  private static List<ValueType> keyTypes(List<Input> inputs) {
    Input first = inputs.get(0);
    List<Field> keys = first.keys().stream().map(first.rows()::field).toList();
    List<ValueType> types = new ArrayList<>(keys.stream().map(Field::type).toList());
    for (Input input : inputs) {
      if (input.keys().size() != keys.size()) {
        throw new MainBeamException(
                BAD_SETTING,
                "the keys do not pair up: %s against %s"
                    .formatted(
                        MainBeamException.quoteAll(first.keys()),
                        MainBeamException.quoteAll(input.keys())))
            .withFix("list as many keys for one input as for the other");
      }
      for (int place = 0; place < keys.size(); place++) {
        Field key = input.rows().field(input.keys().get(place));
        if (key.type() != types.get(place)) {
          types.set(place, widen(types.get(place), keys.get(place), key));
        }
      }
    }
    return types;
  }

  private static ValueType widen(ValueType soFar, Field left, Field right) {
    if (soFar.isTemporal() && right.type().isTemporal()) {
      return TIMESTAMP;
    }
    // Hop converts the later key to the type of the first.
    if (EnumSet.of(soFar, right.type()).equals(EnumSet.of(ValueType.STRING, ValueType.INTEGER))) {
      return soFar;
    }
    ValueType numeric = JoinSide.numericType(soFar, right.type());
    if (numeric == null) {
      throw new MainBeamException(
              TYPE_MISMATCH,
              "cannot join %s (%s) with %s (%s)"
                  .formatted(
                      MainBeamException.quote(left.name()),
                      left.type(),
                      MainBeamException.quote(right.name()),
                      right.type()))
          .withFix("convert one of them to the other's type in a Select values transform first");
    }
    return numeric;
  }
}
