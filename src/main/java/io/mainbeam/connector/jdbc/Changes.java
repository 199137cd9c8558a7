package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Vector;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Plans a {@link Change}: it gathers the values that each row gives, and puts the rows into lanes.
 */
final class Changes {
  private static final Pattern INSIGNIFICANT = Pattern.compile("^[^\\p{L}1-9]+|[^\\p{L}\\p{N}]+");

  /** The rows that were applied, beside the change's outputs. */
  record Applied(Rows rows, List<Column> outputs, CommitSink sink) {
    Outputs toOutputs() {
      return toOutputs(rows);
    }

    /** The transform's outputs, with the commit of its changes. */
    Outputs toOutputs(Rows output) {
      return rows.node().isUnbounded() ? output : sink.attachTo(rows, output);
    }
  }

  private final BindContext context;
  private final Database database;
  private final Rows input;
  private final List<Expression> values = new ArrayList<>();

  Changes(BindContext context, Database database, Rows input) {
    this.context = context;
    this.database = database;
    this.input = input;
  }

  /** The place of a field among each row's values. As in Hop, empty text is null. */
  int place(String field) {
    return place(input.field(field).operand().comparable());
  }

  int place(Expression value) {
    values.add(value);
    return values.size() - 1;
  }

  /** All rows are applied by one thread, in their order. */
  Applied apply(Change change, boolean ignoresErrors, String errorCode) {
    return apply(change, List.of(), ignoresErrors, errorCode);
  }

  /**
   * Rows with equal values in the key fields are applied by one thread, in their order. With no
   * keys, that goes for all rows.
   */
  Applied apply(Change change, List<String> keys, boolean ignoresErrors, String errorCode) {
    boolean isTolerant = ignoresErrors || context.hasErrorHop();
    if (isTolerant && !database.dialect().hasSavepoints()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "%s has no savepoints, so it cannot go on after a rejected row".formatted(database))
          .withFix("remove the error handling");
    }
    Sequencing.verify(context, database, change.table(), change::verify);
    Projection laned = new Projection(context, input);
    // A column may drop the time of a date, and so make one key of several.
    List<Expression> parting =
        keys.stream()
            .map(input::field)
            .filter(field -> !field.type().isTemporal())
            .map(Changes::loosely)
            .toList();
    int count =
        parting.isEmpty() || database.dialect().hasOneWriter()
            ? 1
            : database.limits().connections();
    PlanNode.Lanes lanes =
        new PlanNode.Lanes(
            laned.compute("lane", count == 1 ? Literal.of(0) : lane(parting, count)), count);
    List<Column> outputs =
        change.outputs().stream().map(type -> context.newColumn("outcome", type)).toList();
    Column problem = context.newColumn("problem", STRING);
    CommitSink sink = new CommitSink(database, context.files(), context.newLabel(), change);
    Rows all =
        Expanded.of(
                context,
                change.kind() == Change.Kind.STREAMED
                    ? laned.toRows()
                    : Order.inLanes(context, laned.toRows(), lanes),
                new ChangeRows(
                    database,
                    sink.label(),
                    change,
                    values.stream().map(Expression::type).toList(),
                    isTolerant),
                Stream.concat(values.stream(), Stream.of(lanes.number())).toList(),
                Stream.concat(outputs.stream(), Stream.of(problem)).toList())
            .rows();
    return new Applied(
        Refusals.route(
            context, new Rows(all.node(), input.fields(), input.rank()), problem, errorCode),
        outputs,
        sink);
  }

  /** The same rows, once all of them have arrived, for one thread. */
  static Rows inOneLane(BindContext context, Rows rows) {
    Projection laned = new Projection(context, rows);
    PlanNode.Lanes one = new PlanNode.Lanes(laned.compute("lane", Literal.of(0)), 1);
    return Order.inLanes(context, laned.toRows(), one);
  }

  /**
   * A database may ignore case, accents, blanks and leading zeros, so such keys must share a lane.
   */
  private static Expression loosely(Field key) {
    return key.type() != STRING
        ? key.column()
        : Nulls.ifEmpty(
            Calls.boxed("loosely", STRING, text -> foldText((String) text[0]), key.column()));
  }

  /** Text that is equal for keys that a collation may take for equal. */
  static String foldText(String text) {
    return INSIGNIFICANT
        .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD).toUpperCase(Locale.ROOT))
        .replaceAll("");
  }

  private static Expression lane(List<Expression> keys, int count) {
    return new Call(
        "lane",
        INTEGER,
        () ->
            (columns, size, failures) ->
                Vector.ofLongs(
                    LongStream.of(Vector.hash(columns, size))
                        .map(hash -> Math.floorMod(hash, count))
                        .toArray()),
        keys);
  }
}
