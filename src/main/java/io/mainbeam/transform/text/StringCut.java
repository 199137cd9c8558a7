package io.mainbeam.transform.text;

import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.text.Substrings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Strings cut". Every line reads the incoming row. */
@Summary(name = "Strings cut")
record StringCut(@JsonProperty("fields/field") List<Line> lines) implements Transform {
  private static final int NEW_FIELD_LENGTH = 100;

  record Line(
      @JsonProperty("in_stream_name") String source,
      @JsonProperty("out_stream_name") String target,
      @JsonProperty("cut_from") String from,
      @JsonProperty("cut_to") String to) {}

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Projection row = new Projection(context, input);
    for (Line line : lines) {
      Field source = Require.text(input.field(line.source()));
      long from = Require.whole(context, "\"Cut from\"", line.from(), 0);
      long to = Require.whole(context, "\"Cut to\"", line.to(), 0);
      Expression value =
          Substrings.cut(
              "cut_%s_to_%s".formatted(from, to),
              (length, arguments, index) -> range(from, to, length),
              source.column());
      String target = context.variables().resolve(line.target());
      if (target.isEmpty()) {
        row.replace(source.name(), source.name(), source.operand().with(value));
      } else {
        row.add(
            target,
            new Operand(
                value, context.conventions().format(STRING).withSize(NEW_FIELD_LENGTH, -1)));
      }
    }
    return row.toRows();
  }

  // Negative places count back from the end. Hop leaves the text whole for any other mix of signs.
  private static long range(long from, long to, int length) {
    if (length > 0 && from >= 0 && to >= 0 && (from != 0 || to != 0)) {
      return from > length || to < from ? Substrings.NULL : Substrings.between(from, to, length);
    }
    if (length > 0 && from <= 0 && to < 0) {
      return from < -length || from < to
          ? Substrings.NULL
          : Substrings.between(length + to, length + from, length);
    }
    return Substrings.between(0, length, length);
  }
}
