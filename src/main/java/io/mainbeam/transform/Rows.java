package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows on a hop.
 *
 * @param rank orders the rows as Hop's local engine would, and repeatably where Hop defines no
 *     order. It is an Integer or a Binary, never null, and costs nothing unless something reads it.
 */
public record Rows(PlanNode node, List<Field> fields, Column rank) implements Outputs {
  /**
   * The rows of a source that fills the fields' columns, which must be new, and then a position.
   */
  public static Rows read(BindContext context, Source source, List<Field> fields) {
    Column position = context.newColumn("position", INTEGER);
    Stream<Column> own =
        source.isUnbounded()
            ? Stream.of(Clock.mark(context.newColumn(Clock.TIME, DATE)), position)
            : Stream.of(position);
    List<Column> columns = Stream.concat(fields.stream().map(Field::column), own).toList();
    return new Rows(
        new PlanNode.Read(context.newLabel(), source, columns, columns), fields, position);
  }

  /** The field of that name, in any case. */
  public Field field(String name) {
    return fields.get(indexOf(fields, name));
  }

  public Optional<Field> find(String name) {
    return fields.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }

  @Override
  public Rows layout() {
    return this;
  }

  /** The same fields and rank, from a node that has their columns too. */
  public Rows from(PlanNode other) {
    return new Rows(other, fields, rank);
  }

  /** The node whose counter has the number of these rows, whatever the rules move or remove. */
  public PlanNode findCountedNode() {
    PlanNode counted = node;
    // These nodes keep their input's count, and are the only ones that rules move or remove.
    while (counted instanceof PlanNode.Compute
        || counted instanceof PlanNode.Sort
        || counted instanceof PlanNode.Window) {
      counted = counted.inputs().get(0);
    }
    return counted;
  }

  /** The fields' columns, the clock and the rank. */
  public List<Column> columns() {
    return Stream.of(
            fields.stream().map(Field::column), Clock.of(node).columns().stream(), Stream.of(rank))
        .flatMap(columns -> columns)
        .distinct()
        .toList();
  }

  static int indexOf(List<Field> fields, String name) {
    for (int index = 0; index < fields.size(); index++) {
      if (fields.get(index).name().equalsIgnoreCase(name)) {
        return index;
      }
    }
    throw new MainBeamException(
            FIELD_NOT_FOUND, "there is no field called " + MainBeamException.quote(name))
        .withFix(
            "use one that reaches this transform: "
                + MainBeamException.quoteAll(fields.stream().map(Field::name).toList()));
  }
}
