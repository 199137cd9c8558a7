package io.mainbeam.connector.text;

import io.mainbeam.connector.file.FileField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Conversions;
import io.mainbeam.expr.Operand;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.util.List;

/**
 * A field of a text file: {@code cellFormat} parses its cells, and {@code format} goes on with its
 * values.
 */
record TextField(String name, ValueType type, Format cellFormat, Format format)
    implements Serializable {
  static List<TextField> of(List<FileField> fields, Conventions conventions) {
    return fields.stream()
        .map(field ->
            new TextField(
                field.name(),
                field.valueType(),
                field.format(conventions),
                field.format(conventions)))
        .toList();
  }

  Operand convert(Column cell) {
    try {
      return new Operand(Conversions.fromTextCell(cell, cellFormat, type), format);
    } catch (MainBeamException e) {
      throw e.within("field " + MainBeamException.quote(name));
    }
  }
}
