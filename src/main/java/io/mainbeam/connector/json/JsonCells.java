package io.mainbeam.connector.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Booleans;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.Expander;
import io.mainbeam.transform.Require;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * JSON values as cells. A numeric field's cell starts with a mark, as a mask applies to text in
 * quotes but not to a JSON number.
 */
final class JsonCells {
  private final boolean[] isMarked;
  private final int[] wanted;
  private final boolean needsMatchCell;

  /** Makes the cells at the wanted places. */
  JsonCells(List<Boolean> marks, int[] wanted) {
    isMarked = Booleans.toArray(marks);
    this.wanted = Arrays.stream(wanted).filter(field -> field < marks.size()).toArray();
    needsMatchCell = this.wanted.length < wanted.length;
  }

  void addRow(JsonRow row, Expander.Output out) {
    for (int field : wanted) {
      VectorBuilder cells = out.column(field);
      if (!row.hasValue(field)) {
        cells.addNull();
        continue;
      }
      int start = row.start(field) - (isMarked[field] ? 1 : 0);
      cells.addBytes(row.bytes(), start, row.end(field) - start);
    }
    if (needsMatchCell) {
      addMatch(row.hasMatch(), out.column(isMarked.length));
    }
    out.endRow();
  }

  /** Adds the cell of {@link DocumentFormat#marksMatches}. */
  static void addMatch(boolean hasMatch, VectorBuilder out) {
    if (hasMatch) {
      out.endBytes();
    } else {
      out.addNull();
    }
  }

  static void add(@Nullable JsonNode value, boolean marked, VectorBuilder out) {
    if (value == null || value.isNull()) {
      out.addNull();
      return;
    }
    if (marked) {
      out.bytes().put(JsonRow.markOf(value.isNumber()));
    }
    out.bytes().putText(value.isTextual() ? value.textValue() : value.toString());
    out.endBytes();
  }

  /** Which of the fields' cells start with a mark. */
  static List<Boolean> marks(List<FileField> fields) {
    return fields.stream().map(field -> field.valueType().isNumeric()).toList();
  }

  static Operand convert(FileField field, Column cell, Conventions conventions) {
    Format format = field.format(conventions);
    ValueType type = field.valueType();
    if (!type.isNumeric()) {
      return field.read(cell, format);
    }
    Require.about("field", field.name(), () -> TextParser.forCells(type, format));

    return new Operand(
        Calls.strict(
            "to_" + type.name().toLowerCase(Locale.ROOT), type, () -> parsing(type, format), cell),
        format);
  }

  private static Calls.RowFunction parsing(ValueType type, Format masked) {
    TextParser numbers = JsonNumbers.parser(type, masked.conventions());
    TextParser texts = TextParser.forCells(type, masked);
    return new Calls.RunFunction() {
      // The block's numbers without their marks. Its other cells are empty, which ends a run.
      private Vector bare = Vector.ofLongs(new long[0]);

      @Override
      public void apply(Vector[] arguments, int row, VectorBuilder out) {
        Vector cells = arguments[0];
        (isNumber(cells, row) ? numbers : texts)
            .parse(cells.heap(), cells.start(row) + 1, cells.end(row), out);
      }

      @Override
      public int applyRun(Vector[] arguments, int from, int to, VectorBuilder out) {
        if (from == 0) {
          Vector cells = arguments[0];
          long[] spans = new long[to];
          for (int row = 0; row < to; row++) {
            if (!cells.isNull(row) && isNumber(cells, row)) {
              spans[row] = Vector.span(cells.start(row) + 1, cells.length(row) - 1);
            }
          }
          bare = Vector.ofSpans(spans, cells.heap(), null);
        }
        return numbers.parseRun(bare, from, to, out);
      }
    };
  }

  private static boolean isNumber(Vector cells, int row) {
    return cells.heap()[cells.start(row)] != JsonRow.QUOTE
        && cells.heap()[cells.start(row) + 1] <= '9';
  }
}
