package io.mainbeam.transform.text;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.text.Pieces;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Hop's "Split fields": puts the pieces of one field in its place, by position or by the ids that
 * they start with. If the field is kept, they are appended instead.
 */
@Summary(name = "Split fields")
record FieldSplitter(
    @JsonProperty("splitfield") String source,
    String delimiter,
    String enclosure,
    @JsonProperty("escape_string") String escape,
    @JsonProperty("keep_split_field") boolean keepsSource,
    @JsonProperty("fields/field") List<PieceField> fields)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Field split = Require.text(input.field(source));
    Variables variables = context.variables();
    String around = variables.resolve(enclosure);
    boolean unwraps =
        !around.isEmpty()
            && Texts.isYes(
                requireNonNullElse(variables.get("HOP_SPLIT_FIELDS_REMOVE_ENCLOSURE"), ""));
    boolean byId = !Require.some("new field", fields).get(0).id().isEmpty();
    Projection row = new Projection(context, input);
    Column pieces =
        row.compute(
            split.name(),
            Pieces.split(
                split.column(), variables.resolve(delimiter), around, variables.resolve(escape)));
    if (!keepsSource) {
      row.remove(split.name());
    }
    int kept = row.fields().size();
    for (int place = 0; place < fields.size(); place++) {
      PieceField field = fields.get(place);
      Expression piece =
          byId
              ? Pieces.startingWith(pieces, field.id(), field.dropsId())
              : Pieces.at(pieces, place);
      row.add(
          Require.name("a new field", field.name()),
          field.read(
              split.operand().with(unwraps ? unwrapped(piece, around) : piece).comparable(),
              context.conventions()));
    }
    if (keepsSource) {
      return row.toRows();
    }
    List<Field> ordered = new ArrayList<>(row.fields());
    Collections.rotate(
        ordered.subList(input.fields().indexOf(split), ordered.size()), ordered.size() - kept);
    return new Rows(row.toRows().node(), List.copyOf(ordered), input.rank());
  }

  private static Expression unwrapped(Expression piece, String enclosure) {
    return Calls.boxed(
        "without_enclosure",
        STRING,
        values -> {
          String text = (String) values[0];
          int first = text.indexOf(enclosure);
          int last = text.lastIndexOf(enclosure);
          return last < first + enclosure.length()
              ? text
              : text.substring(0, first)
                  + text.substring(first + enclosure.length(), last)
                  + text.substring(last + enclosure.length());
        },
        piece);
  }
}
