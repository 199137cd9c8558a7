package io.mainbeam.expr;

import static java.util.Objects.requireNonNullElseGet;

import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column of a plan. Its id is unique in the plan; its name is only for people. */
public record Column(int id, String name, ValueType type, @Nullable Spelling spelling)
    implements Expression {
  /**
   * The cells that a column was read from under Hop's lazy conversion. A writer that is set to the
   * same style copies them, if they have come that far.
   */
  public record Spelling(Column text, String style) implements Serializable {}

  public Column(int id, String name, ValueType type) {
    this(id, name, type, null);
  }

  @Override
  public List<Expression> arguments() {
    return List.of();
  }

  @Override
  public Evaluator compile(List<Column> layout) {
    int place = placeIn(layout);
    return (block, failures) -> block.columns()[place];
  }

  public int placeIn(List<Column> layout) {
    for (int place = 0; place < layout.size(); place++) {
      if (layout.get(place).id == id) {
        return place;
      }
    }
    throw new IllegalStateException(name + "#" + id + " is not among " + layout);
  }

  public static int[] places(List<Column> columns, List<Column> layout) {
    Map<Integer, Integer> indexes = new HashMap<>();
    for (int index = 0; index < layout.size(); index++) {
      indexes.putIfAbsent(layout.get(index).id, index);
    }
    return columns.stream()
        .mapToInt(
            column -> requireNonNullElseGet(indexes.get(column.id), () -> column.placeIn(layout)))
        .toArray();
  }

  public static List<ValueType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
