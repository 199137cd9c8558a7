package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;

import io.mainbeam.connector.file.FileField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import java.util.List;

/** Table input's "Specify fields": selects the query's columns by name, and converts them. */
final class SpecifiedFields {
  private SpecifiedFields() {}

  /** With {@code validatesTypes}, a column of another type is an error and is not converted. */
  static Rows selectFields(
      BindContext context, Rows queried, List<FileField> fields, boolean validatesTypes) {
    Projection row = new Projection(context, queried);
    row.removeAll();
    for (FileField field :
        Require.some(
            "fields", fields.stream().filter(listed -> !listed.name().isEmpty()).toList())) {
      String name = context.variables().resolve(field.name());
      Field column = queried.field(name);
      if (validatesTypes && column.type() != field.valueType()) {
        throw new MainBeamException(
                TYPE_MISMATCH,
                "the field %s is specified as %s, but the query returns %s"
                    .formatted(MainBeamException.quote(name), field.valueType(), column.type()))
            .withFix("correct the field's type, or turn off validate_specified_fields");
      }
      row.add(
          name,
          new Operand(column.operand().as(field.valueType()), field.format(context.conventions())));
    }
    return row.toRows();
  }
}
