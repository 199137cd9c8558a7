package io.mainbeam.connector.excel;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.FileSelection;
import io.mainbeam.connector.file.IgnoredErrors;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Hop's "Microsoft Excel input". */
@Summary(
    name = "Microsoft Excel input",
    note =
        "Reads .xlsx, .xls and .ods of up to 256 MB. A password and the folders for error files are"
            + " refused.")
record ExcelInput(FileSelection selection, Content content, IgnoredErrors errors, ExtraFields extra)
    implements Transform {
  private static final int NAME_LENGTH = 250;

  record Content(
      @JsonProperty("accept_filenames") boolean namesArrive,
      @JsonProperty("accept_transform_name") String namesTransform,
      @JsonProperty("accept_field") String namesField,
      @JsonProperty("sheets/sheet") List<SheetLine> sheets,
      boolean header,
      @JsonProperty("noempty") boolean skipsEmptyRows,
      @JsonProperty("stoponempty") boolean stopsAtEmptyRow,
      @JsonProperty("strict_types") boolean strict,
      long limit,
      String password,
      @JsonProperty("fields/field") List<FileField> fields,
      @JsonProperty("ignore_fields") boolean ignoresFields,
      @JsonProperty("schema_definition") String schema,
      @JsonProperty("filefield") String fileField,
      @JsonProperty("sheetfield") String sheetField,
      @JsonProperty("sheetrownumfield") String sheetRowField,
      @JsonProperty("rownumfield") String numberField) {}

  /** A line without a name stands for all sheets. */
  record SheetLine(
      String name,
      @JsonProperty("startrow") int firstRow,
      @JsonProperty("startcol") int firstColumn,
      @JsonProperty("is_regex") boolean isPattern) {
    ExcelFormat.Sheet bind(Variables variables) {
      String text = variables.resolve(name);
      try {
        Pattern pattern =
            text.isEmpty()
                ? Pattern.compile(ExcelFormat.ANY_SHEET)
                : Pattern.compile(text, isPattern ? 0 : Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        return new ExcelFormat.Sheet(pattern, Math.max(0, firstRow), Math.max(0, firstColumn));
      } catch (PatternSyntaxException e) {
        throw new MainBeamException(
            BAD_SETTING,
            "the sheet name %s is no regular expression: %s"
                .formatted(MainBeamException.quote(text), e.getDescription()));
      }
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static ExcelInput of(JsonNode settings) {
    return new ExcelInput(
        Settings.read(settings, FileSelection.class),
        Settings.read(settings, Content.class),
        Settings.read(settings, IgnoredErrors.class),
        Settings.read(settings, ExtraFields.class));
  }

  @Override
  public Outputs bind(BindContext context) {
    errors.refuseSideFiles();
    if (!content.password().matches("(Encrypted ?)?")) {
      throw new MainBeamException(NOT_SUPPORTED, "workbooks with a password are not supported")
          .withFix("save the workbook without one");
    }
    List<FileField> fields =
        Require.some(
            "fields",
            FileField.chosen(context, content.fields(), content.ignoresFields(), content.schema()));
    ExcelFormat format = format(context, fields);
    List<Column> cells =
        format.types().stream().map(type -> context.newColumn("cell", type)).toList();
    FileRows rows = read(context, format, cells);
    if (format.namesSheets()) {
      SheetCheck.apply(context, rows, format);
    }
    rows.limit(content.limit());
    rows.project(row -> {
      row.removeAll();
      for (int place = 0; place < fields.size(); place++) {
        Column cell = cells.get(place);
        row.add(
            fields.get(place).name(),
            new Operand(
                cell.type() == STRING ? fields.get(place).trim().of(cell) : cell,
                format.cells().get(place).format()));
      }
      ExtraFields.add(context, row, content.fileField(), rows.file().path(), NAME_LENGTH);
      ExtraFields.add(context, row, content.sheetField(), cells.get(fields.size()), NAME_LENGTH);
      if (!content.sheetRowField().isEmpty()) {
        row.add(content.sheetRowField(), FileRows.count(context, cells.get(fields.size() + 1)));
      }
    });
    rows.addNumber(content.numberField(), false);
    extra.addTo(rows, context);
    return rows.rows();
  }

  private ExcelFormat format(BindContext context, List<FileField> fields) {
    List<SheetLine> sheets =
        content.sheets().isEmpty() ? List.of(new SheetLine("", 0, 0, false)) : content.sheets();
    return new ExcelFormat(
        context.files(),
        fields.stream()
            .map(field ->
                new ExcelFormat.Cell(
                    field.name(),
                    field.valueType(),
                    field.format(context.conventions()),
                    field.repeats()))
            .toList(),
        sheets.stream().map(sheet -> sheet.bind(context.variables())).toList(),
        new ExcelFormat.Rules(
            content.header(),
            content.skipsEmptyRows(),
            content.stopsAtEmptyRow(),
            content.strict(),
            errors.isOn(),
            errors.isOn() && errors.skipsLines()));
  }

  private FileRows read(BindContext context, ExcelFormat format, List<Column> cells) {
    if (!content.namesArrive()) {
      return FileSelection.read(context, selection.files(context, true), format, cells, null, "");
    }
    Rows names =
        content.namesTransform().isEmpty()
            ? context.input()
            : context.input(content.namesTransform());
    return FileRows.named(
        context,
        names,
        FileColumns.pathIn(context, names.field(content.namesField())),
        true,
        format,
        cells,
        null);
  }
}
