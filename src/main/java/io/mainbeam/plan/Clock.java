package io.mainbeam.plan;

import io.mainbeam.expr.Call;
import io.mainbeam.expr.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Date columns that place rows in event time. They are no fields, and travel beside them.
 *
 * @param start with {@code end}, the row's window; before a grouping, a session is just one row's
 *     gap
 */
public record Clock(@Nullable Column time, @Nullable Column start, @Nullable Column end) {
  public static final String TIME = "event_time";
  public static final String START = "window_start";
  public static final String END = "window_end";

  /** The names of the calls that give a row a time other than its message's. */
  public static final String FIELD_TIME_CALL = "timestamp";

  public static final String CURRENT_TIME_CALL = "now";

  static boolean isTimeSetBy(Call call) {
    return call.name().equals(FIELD_TIME_CALL) || call.name().equals(CURRENT_TIME_CALL);
  }

  /** A negative id tells a clock's column from a field of the same name. */
  public static Column mark(Column column) {
    return new Column(-column.id(), column.name(), column.type());
  }

  public static boolean holds(Column column) {
    return column.id() < 0;
  }

  /** The latest clock that a node gives. */
  public static Clock of(PlanNode node) {
    Map<String, Column> latest = new HashMap<>();
    node.outputs().stream()
        .filter(Clock::holds)
        .forEach(column -> latest.put(column.name(), column));
    return new Clock(latest.get(TIME), latest.get(START), latest.get(END));
  }

  public List<Column> columns() {
    return Stream.concat(Stream.ofNullable(time), window().stream()).toList();
  }

  /** The start and the end, if the rows have them. */
  public List<Column> window() {
    return start == null || end == null ? List.of() : List.of(start, end);
  }
}
