package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.running.Held;
import io.mainbeam.expr.running.Lag;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Windowing;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives rows their place in event time, and keeps it where they are grouped or joined. */
public final class Clocks {
  private Clocks() {}

  /** Whether the rows stand in windows that a grouping or a join must keep apart. */
  public static boolean areWindowed(Rows rows) {
    return Windowing.of(rows.node()).cuts();
  }

  public static Column time(Rows rows) {
    Column time = Clock.of(rows.node()).time();
    if (time == null) {
      throw new MainBeamException(BAD_GRAPH, "its rows have no timestamp")
          .withFix("set one with a Beam timestamp transform above it");
    }
    return time;
  }

  /** Puts the rows in a window. As in Beam, a result's time is then the window's last moment. */
  public static void settle(
      Projection rows, Windowing windowing, Expression start, Expression end) {
    rows.setClock(Clock.START, start);
    rows.setClock(Clock.TIME, plus(rows.setClock(Clock.END, windowing.ending(end)), -1));
  }

  public static Expression plus(Expression date, long millis) {
    return Calls.strict(
        "plus_" + millis + "_ms",
        DATE,
        () -> (values, row, out) -> out.addLong(values[0].getLong(row) + millis),
        date);
  }

  /**
   * The same rows of a stream, once their window has closed, with those of equal keys in one place.
   */
  public static Rows gather(
      BindContext context, Rows rows, List<Expression> keys, boolean isForWriting) {
    Projection keyed = new Projection(context, rows);
    List<Column> all =
        Stream.concat(
                keys.stream().map(key -> keyed.compute("key", key)).distinct(),
                Clock.of(rows.node()).window().stream())
            .toList();
    PlanNode input = keyed.toRows().node();
    return rows.from(
        new PlanNode.Gather(context.newLabel(), input, all, input.outputs(), isForWriting));
  }

  /**
   * Gives each row of a bounded input the whole session of its key. On a stream, the engine merges
   * them.
   */
  public static Rows mergeSessions(BindContext context, Rows rows, List<Expression> keys) {
    Windowing windowing = Windowing.of(rows.node());
    if (!windowing.merges() || rows.node().isUnbounded()) {
      return rows;
    }
    List<Column> own = Clock.of(rows.node()).window();
    Projection byTime = new Projection(context, rows);
    byTime.rankBy(Ranks.of(Stream.concat(keys.stream(), own.stream()).toList(), rows.rank()));
    Runs neighbours = new Runs(context, byTime.toRows(), keys);
    Expression opens =
        isApart(neighbours.forward("previous_end", DATE, new Lag(1), own.get(1)), own.get(0));
    Expression closes =
        isApart(own.get(1), neighbours.backward("next_start", DATE, new Lag(1), own.get(0)));
    Runs sessions = new Runs(context, neighbours.toRows(), keys);
    Column start = sessions.forward("start", DATE, new Held(), own.get(0), opens);
    Column end = sessions.backward("end", DATE, new Held(), own.get(1), closes);
    Projection merged = new Projection(context, rows.from(sessions.toRows().node()));
    settle(merged, windowing, start, end);
    return merged.toRows();
  }

  /**
   * Gives the rows a clock of their own, which shows what the first of some others shows that is
   * not null.
   */
  public static void copy(Projection rows, Windowing windowing, Clock... clocks) {
    Map<String, Expression> values = new LinkedHashMap<>();
    Stream.of(clocks)
        .flatMap(clock -> clock.columns().stream())
        .forEach(column -> values.merge(column.name(), column, Nulls::coalesce));
    values.forEach((name, value) ->
        rows.setClock(name, name.equals(Clock.END) ? windowing.ending(value) : value));
  }

  /** The windowing that several inputs share. */
  public static Windowing shared(Collection<Rows> inputs) {
    List<Windowing> all =
        inputs.stream().map(rows -> Windowing.of(rows.node())).distinct().toList();
    if (all.size() > 1) {
      throw new MainBeamException(BAD_GRAPH, "its inputs are cut into different windows")
          .withFix("give all the same Beam window, or put one window below this transform");
    }
    return all.get(0);
  }

  private static Expression isApart(Column end, Column nextStart) {
    return Calls.strict(
        "apart",
        BOOLEAN,
        () ->
            (values, row, out) -> out.addBoolean(values[0].getLong(row) <= values[1].getLong(row)),
        end,
        nextStart);
  }
}
