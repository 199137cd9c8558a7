package io.mainbeam.transform.generate;

import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Suppliers;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.TypedField;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Hop's "Data grid": rows that are typed into the pipeline. Variables stay as they are written. */
@Summary(name = "Data grid")
record DataGrid(
    @JsonProperty("fields/field") List<TypedField> fields,
    @JsonProperty("data/line") List<Line> lines)
    implements Transform {
  record Line(@JsonProperty("item") List<String> cells) {}

  @Override
  public Outputs bind(BindContext context) {
    Generators.dropInputs(context);
    List<TypedField> named = new ArrayList<>();
    List<Vector> columns = new ArrayList<>();
    for (int place = 0; place < fields.size(); place++) {
      TypedField field = fields.get(place);
      if (!field.name().isEmpty()) {
        named.add(field);
        columns.add(column(field, place, context.conventions()));
      }
    }
    return ListedRows.bind(
        context,
        "grid of %s rows".formatted(lines.size()),
        Generators.declare(context, named),
        new Block(columns.toArray(Vector[]::new), lines.size()));
  }

  private Vector column(TypedField field, int place, Conventions conventions) {
    ValueType type = field.valueType();
    VectorBuilder values = new VectorBuilder(type, lines.size());
    // A column of only empty cells needs no valid mask.
    Supplier<TextParser> parser =
        Suppliers.memoize(() -> TextParser.of(type, field.format(conventions)));
    for (Line line : lines) {
      String cell = place < line.cells().size() ? line.cells().get(place) : "";
      // Hop takes a cell of blanks for an empty one.
      if (field.empty() || cell.isBlank()) {
        boolean isNull = !field.empty() && cell.isEmpty();
        type.write(type == STRING && !isNull ? "" : null, values);
        continue;
      }
      byte[] text = cell.getBytes(UTF_8);
      int number = values.size() + 1;
      try {
        parser.get().parse(text, 0, text.length, values);
      } catch (MainBeamException e) {
        throw e.within(
            "line %s, field %s".formatted(number, MainBeamException.quote(field.name())));
      }
    }
    return values.build();
  }
}
