package io.mainbeam.connector.message;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.collect.Streams;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.plan.Source;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Format;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the transforms that read or write a message system have in common. */
public final class Messages {
  private Messages() {}

  /** A field whose value a source gives as bytes, and how to convert those. */
  public record Raw(String name, UnaryOperator<Expression> conversion) {
    public static Raw text(String name) {
      return new Raw(name, Messages::text);
    }

    public static Raw bytes(String name) {
      return new Raw(name, bytes -> bytes);
    }
  }

  /** The rows of a source. One with a value that cannot be converted takes the error hop. */
  public static Rows read(BindContext context, Source source, List<Raw> fields, String errorCode) {
    Format plain = context.conventions().format(STRING);
    Rows read =
        Rows.read(
            context,
            source,
            fields.stream()
                .map(field ->
                    new Field(field.name(), context.newColumn(field.name(), BINARY), plain))
                .toList());
    Projection row = new Projection(context, read);
    row.removeAll();
    Streams.forEachPair(
        fields.stream(),
        read.fields().stream(),
        (field, raw) -> {
          Expression value = field.conversion().apply(raw.column());
          row.add(field.name(), new Operand(value, context.conventions().format(value.type())));
        });
    List<Field> converted = row.fields();
    // A rejected row shows as much of each value as can be read.
    row.removeAll();
    read.fields()
        .forEach(raw ->
            row.add(
                raw.name(),
                new Operand(
                    Calls.boxed(
                        "readable",
                        STRING,
                        bytes -> new String((byte[]) bytes[0], UTF_8),
                        raw.column()),
                    plain)));
    Rows all = row.toRows();
    return Rejection.ofFailures(
        context, new Rows(all.node(), converted, all.rank()), all.fields(), errorCode, false);
  }

  public static Expression text(Expression bytes) {
    return Calls.strict("text", STRING, () -> Messages::checkText, bytes);
  }

  /** Gives a sink the text of the named fields, or the bytes of a Binary one. */
  public static Outputs writeText(BindContext context, Sink sink, List<String> names) {
    Rows input = context.input();
    return write(
        context, input, sink, names.stream().map(name -> payload(input.field(name))).toList());
  }

  public static Outputs write(BindContext context, Rows rows, Sink sink, List<Expression> values) {
    Projection row = new Projection(context, rows);
    List<Column> columns =
        values.stream()
            .map(value ->
                row.compute(
                    value instanceof Call call ? call.arguments().get(0).toString() : "value",
                    value))
            .toList();
    return new Outputs.Written(
        new PlanNode.Write(context.newLabel(), row.toRows().node(), columns, sink, false),
        context.input());
  }

  public static Expression payload(Field field) {
    return field.type() == BINARY ? field.column() : field.operand().as(STRING);
  }

  /** The field's payload, for a system that has no place for an empty one or a larger one. */
  public static Expression nonEmpty(Field field, String system, int mostBytes) {
    Expression payload = payload(field);
    return Calls.seeingNulls(
        "non_empty",
        payload.type(),
        () ->
            (values, row, out) -> {
              if (values[1].isNull(row) || values[1].length(row) == 0) {
                throw new MainBeamException(
                        BAD_VALUE, "it is empty, which %s does not allow".formatted(system))
                    .withFix("filter such rows out, or give them a value");
              }
              if (values[1].length(row) > mostBytes) {
                throw new MainBeamException(
                        BAD_VALUE,
                        "it has %s bytes, and %s allows at most %s"
                            .formatted(values[1].length(row), system, mostBytes))
                    .withFix("filter such rows out, or shorten them");
              }
              out.add(values[1], row);
            },
        field.column(),
        payload);
  }

  /** A setting with its variables filled in, which must not be empty. */
  public static String required(BindContext context, String setting, String text) {
    String value = context.variables().resolveFully(text).strip();
    if (value.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it needs " + setting).withFix("fill that in");
    }
    return value;
  }

  public static byte @Nullable [] bytesOrNull(Vector column, int row) {
    return column.isNull(row) ? null : column.getBytes(row);
  }

  private static void checkText(Vector[] bytes, int row, VectorBuilder out) {
    if (!Utf8.isWellFormed(bytes[0].heap(), bytes[0].start(row), bytes[0].length(row))) {
      throw new MainBeamException(
              BAD_VALUE,
              "%s is not UTF-8 text".formatted(MainBeamException.quote(bytes[0].getText(row))))
          .withFix("send text as UTF-8, or give the transform an error hop");
    }
    out.add(bytes[0], row);
  }
}
