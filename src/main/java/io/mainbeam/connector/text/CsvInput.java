package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Maps;
import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.MergedInputs;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.Trim;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.util.List;

/** Hop's "CSV file input". Any hop to it brings the names of the files. */
@Summary(
    name = "CSV file input",
    note =
        "Large files are always read in parallel, and a line break is allowed in any enclosed"
            + " cell.")
record CsvInput(
    @JsonProperty("filename") String file,
    @JsonProperty("filename_field") String fileField,
    @JsonProperty("include_filename") boolean addsFileName,
    @JsonProperty("rownum_field") String numberField,
    boolean header,
    String separator,
    String enclosure,
    String encoding,
    @JsonProperty("lazy_conversion") boolean lazy,
    String schemaDefinition,
    boolean ignoreFields,
    @JsonProperty("fields/field") List<FileField> ownFields)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    List<FileField> fields = FileField.chosen(context, ownFields, ignoreFields, schemaDefinition);
    FileRows rows = read(context, fields);
    // The number counts rejected rows too, and they carry it.
    Column number = numberField.isEmpty() ? null : rows.number(true);
    Projection row = new Projection(context, rows.rows());
    row.removeAll();
    for (int place = 0; place < fields.size(); place++) {
      FileField field = fields.get(place);
      row.add(field.name(), value(context, row, field, rows.cells().get(place)));
    }
    if (context.hasErrorHop()) {
      row.compute(
          fields.get(fields.size() - 1).name(), RecordWidth.check(rows.cells().get(fields.size())));
    }
    ExtraFields.add(context, row, addsFileName ? fileField : "", rows.file().path(), -1);
    if (number != null) {
      row.add(numberField, FileRows.count(context, number));
    }
    return Rejection.ofFailures(context, row.toRows(), row.fields(), "CSVINPUT001", true);
  }

  private Operand value(BindContext context, Projection row, FileField field, Column cell) {
    ValueType type = field.valueType();
    Format format =
        field.format(context.conventions()).withCharset(Charsets.chosen(context, encoding));
    Operand value =
        field.readTextCell(
            type == STRING && context.conventions().emptyIsNull() ? Nulls.ifEmpty(cell) : cell,
            format);
    if (!lazy
        || field.trim() != Trim.NONE
        || !(type.isNumeric() || type.isTemporal() || type == ValueType.BOOLEAN)) {
      return value;
    }
    return value.with(
        row.copy(
            field.name(),
            value.expression(),
            new Column.Spelling(cell, OutputCells.style(type, format.withSize(-1, -1)))));
  }

  private FileRows read(BindContext context, List<FileField> fields) {
    List<Column> fieldCells = FileField.cells(context, fields);
    List<Column> cells =
        context.hasErrorHop() ? RecordWidth.addErrorColumn(context, fieldCells) : fieldCells;
    String charset = Charsets.chosen(context, encoding);
    boolean mayMistakeHeader = !header && !context.hasErrorHop() && charset.equals(UTF_8.name());
    TextFormat format =
        new TextFormat(
            context.files(),
            new TextLayout(
                Dialect.forReading(context.variables(), separator, enclosure, ""),
                TextField.of(fields, context.conventions()),
                LineRules.withHeaders(header ? 1 : 0),
                new TextLayout.Options(
                    charset,
                    Packing.NONE,
                    TextLayout.EmptyCells.AS_WRITTEN,
                    mayMistakeHeader,
                    false,
                    context.hasErrorHop(),
                    null)));
    if (context.inputNames().isEmpty()) {
      return FileRows.listed(context, format.checkFirst(FileList.of(context, file)), format, cells);
    }
    // Taken hop by hop, so that the error hop's limits count lines and not names.
    Rows names = MergedInputs.merge(context, Maps.toMap(context.inputNames(), context::input));
    Expression path =
        FileColumns.pathIn(context, names.field(context.variables().resolve(fileField)));
    return FileRows.named(context, names, path, true, format, cells, null);
  }
}
