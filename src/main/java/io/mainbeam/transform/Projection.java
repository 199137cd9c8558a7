package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the fields of a transform's rows from those of its input, step by step. */
public final class Projection {
  private static final int MOST_FIELDS = 5000;

  private final BindContext context;
  private final PlanNode input;
  private final List<Field> fields;
  private final List<PlanNode.Assignment> assignments = new ArrayList<>();
  private Column rank;

  public Projection(BindContext context, Rows rows) {
    this.context = context;
    input = rows.node();
    fields = new ArrayList<>(rows.fields());
    rank = rows.rank();
  }

  public List<Field> fields() {
    return List.copyOf(fields);
  }

  /** The field of that name, in any case, as the steps so far left it. */
  public Field field(String name) {
    return fields.get(Rows.indexOf(fields, name));
  }

  /** A column for a value, with no field. An error in the value names it as a field. */
  public Column compute(String name, Expression value) {
    return value instanceof Column column ? column : copy(name, value);
  }

  /** Like {@link #compute}, but always a new column, as one side of a join needs. */
  public Column copy(String name, Expression value) {
    Column.Spelling spelling = value instanceof Column old ? old.spelling() : null;
    return copy(
        name,
        value,
        spelling != null && input.outputs().contains(spelling.text())
            ? new Column.Spelling(copy(name, spelling.text()), spelling.style())
            : null);
  }

  /** A new column that remembers how its values were spelt. */
  public Column copy(String name, Expression value, Column.@Nullable Spelling spelling) {
    Column column =
        new Column(context.newColumn(name, value.type()).id(), name, value.type(), spelling);
    assignments.add(new PlanNode.Assignment(column, value));
    return column;
  }

  /**
   * Adds a field at the end. As in Hop, a name that is taken gets {@code _1}, {@code _2} and so on.
   */
  public void add(String name, Operand value) {
    if (fields.size() >= MOST_FIELDS) {
      throw new MainBeamException(NOT_SUPPORTED, "its rows pass the limit of 5,000 fields")
          .withFix("leave out the fields that nothing uses");
    }
    fields.add(newField(name, value));
  }

  /** Adds a field for each name, with the value at the same place. */
  public void addAll(List<String> names, List<Operand> values) {
    for (int place = 0; place < names.size(); place++) {
      add(names.get(place), values.get(place));
    }
  }

  /** Puts a field, under a name that may be new, in the place of another. */
  public void replace(String name, String newName, Operand value) {
    int index = Rows.indexOf(fields, name);
    fields.remove(index);
    fields.add(index, newField(newName, value));
  }

  /** Puts a field in the place of the one with its name, or else at the end. */
  public void put(String name, Operand value) {
    if (isTaken(name)) {
      replace(name, name, value);
    } else {
      add(name, value);
    }
  }

  public void remove(String name) {
    fields.remove(Rows.indexOf(fields, name));
  }

  /** Gives the rows a new column of their {@link Clock}, by its name there. */
  public Column setClock(String name, Expression value) {
    Column column = Clock.mark(context.newColumn(name, value.type()));
    assignments.add(new PlanNode.Assignment(column, value));
    return column;
  }

  public void removeAll() {
    fields.clear();
  }

  public void rankBy(Expression newRank) {
    rank = compute("rank", newRank);
  }

  public Rows toRows() {
    PlanNode node =
        assignments.isEmpty()
            ? input
            : new PlanNode.Compute(context.newLabel(), input, List.copyOf(assignments));
    return new Rows(node, List.copyOf(fields), rank);
  }

  private Field newField(String name, Operand value) {
    String free = name;
    for (int suffix = 1; isTaken(free); suffix++) {
      free = name + "_" + suffix;
    }
    return new Field(free, compute(free, value.expression()), value.format());
  }

  private boolean isTaken(String name) {
    return fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }
}
