package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Files;
import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.FileSelection;
import io.mainbeam.connector.file.IgnoredErrors;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hop's "Text file input": delimited or fixed-width files. */
@Summary(
    name = "Text file input",
    note = "Hadoop-snappy and the folders for error files are refused.")
record TextFileInput(
    FileSelection selection,
    Names names,
    Content content,
    Fields table,
    IgnoredErrors errors,
    ExtraFields extra)
    implements Transform {
  private static final String ERROR_CODE = "ERROR_CODE";

  /** The settings for file names that arrive in rows, and for files that cannot be opened. */
  record Names(
      @JsonProperty("accept_filenames") boolean arrive,
      @JsonProperty("accept_transform_name") String transform,
      @JsonProperty("accept_field") String field,
      @JsonProperty("passing_through_fields") boolean passesFields,
      @JsonProperty("skip_bad_files") boolean skipsBadFiles,
      @JsonProperty("file_error_field") String badFileField,
      @JsonProperty("file_error_message_field") String badFileMessageField) {}

  record Content(
      @JsonProperty("file_type") @JsonAlias("file/type") String type,
      @JsonAlias("file/compression") String compression,
      String encoding,
      String separator,
      String enclosure,
      @JsonProperty("escapechar") String escape,
      @JsonProperty("enclosure_breaks") boolean breaksInCells,
      @JsonProperty("null_if_not_enclosed") boolean nullUnlessEnclosed,
      boolean header,
      @JsonProperty("nr_headerlines") int headerLines,
      boolean footer,
      @JsonProperty("nr_footerlines") int footerLines,
      @JsonProperty("line_wrapped") boolean wrapped,
      @JsonProperty("nr_wraps") int wraps,
      @JsonProperty("layout_paged") boolean paged,
      @JsonProperty("nr_lines_per_page") int recordsOnPage,
      @JsonProperty("nr_lines_doc_header") int titleLines,
      @JsonProperty("noempty") boolean skipsEmptyLines,
      @JsonProperty("filters/filter") List<Filter> filters,
      @JsonProperty("length") String lengthUnit,
      long limit) {
    boolean isFixed() {
      return !type.isEmpty()
          && Settings.choose("the file type", type, Map.of("CSV", false, "Fixed", true));
    }

    @Nullable Printout printout(Variables variables) {
      return wrapped || paged
          ? new Printout(
              lines(variables),
              wrapped ? Math.max(0, wraps) : 0,
              paged ? recordsOnPage : 0,
              paged ? titleLines : 0)
          : null;
    }

    LineRules lines(Variables variables) {
      return new LineRules(
          header ? Math.max(1, headerLines) : 0,
          footer ? footerLines : 0,
          !skipsEmptyLines,
          filters.stream().map(filter -> filter.resolve(variables)).toList(),
          breaksInCells);
    }
  }

  record Filter(
      @JsonProperty("filter_string") String text,
      @JsonProperty("filter_position") @Nullable Integer position,
      @JsonProperty("filter_is_positive") boolean isPositive,
      @JsonProperty("filter_is_last_line") boolean stops) {
    private static final String ENCODED = "Base64: ";

    LineRules.LineFilter resolve(Variables variables) {
      String plain =
          text.startsWith(ENCODED)
              ? new String(Base64.getMimeDecoder().decode(text.substring(ENCODED.length())), UTF_8)
              : text;
      return new LineRules.LineFilter(
          variables.resolve(plain), requireNonNullElse(position, -1), isPositive, stops);
    }
  }

  record Fields(
      @JsonProperty("fields/field") List<FileField> own,
      @JsonProperty("ignore_fields") boolean ignoresOwn,
      @JsonProperty("schema_definition") String schema,
      @JsonProperty("prependFileName") boolean prefixed,
      @JsonProperty("date_format_lenient") boolean lenientDates,
      @JsonProperty("date_format_locale") String dateLocale,
      @JsonProperty("include") boolean addsFileName,
      @JsonProperty("include_field") String fileField,
      @JsonProperty("rownum") boolean numbers,
      @JsonProperty("rownum_field") String numberField,
      @JsonProperty("rownumByFile") boolean numbersByFile) {
    Format format(FileField field, Conventions conventions) {
      Locale locale =
          dateLocale.isEmpty()
              ? conventions.locale()
              : Locale.forLanguageTag(dateLocale.replace('_', '-'));
      return field
          .format(conventions)
          .withDates(new Format.Dates(locale, conventions.zone(), lenientDates));
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static TextFileInput of(JsonNode settings) {
    return new TextFileInput(
        Settings.read(settings, FileSelection.class),
        Settings.read(settings, Names.class),
        Settings.read(settings, Content.class),
        Settings.read(settings, Fields.class),
        Settings.read(settings, IgnoredErrors.class),
        Settings.read(settings, ExtraFields.class));
  }

  @Override
  public Outputs bind(BindContext context) {
    refuseUnsupported(context);
    List<FileField> fields =
        FileField.chosen(context, table.own(), table.ignoresOwn(), table.schema());
    FileRows rows = read(context, fields);
    rows.limit(content.limit());
    Column widthError = defersWidthErrors() ? rows.cells().get(fields.size()) : null;
    if (widthError != null && !errors.isOn()) {
      rows.keep(RecordWidth.check(widthError));
    }
    // A number within the file counts the lines that are skipped for errors; one overall does not.
    Column numberInFile = table.numbers() && table.numbersByFile() ? rows.number(true) : null;
    String prefix = table.prefixed() && !table.ignoresOwn() ? prefix(context) : "";
    errors.addFields(
        context,
        rows,
        fields,
        fields.stream().map(field -> prefix + field.name()).toList(),
        IntStream.range(0, fields.size())
            .mapToObj(place -> value(context, rows, fields.get(place), place))
            .toList(),
        widthError);
    rows.project(row ->
        ExtraFields.add(
            context,
            row,
            table.addsFileName() ? table.fileField() : "",
            rows.file().path(),
            ExtraFields.TEXT_LENGTH));
    if (table.numbers()) {
      Column number = numberInFile == null ? rows.number(false) : numberInFile;
      rows.project(row -> row.add(table.numberField(), FileRows.count(context, number)));
    }
    extra.addTo(rows, context);
    return rows.rows();
  }

  private void refuseUnsupported(BindContext context) {

    if (skipsBadFiles() && context.hasErrorHop() && !names.badFileMessageField().isEmpty()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "the file error message field (file_error_message_field) is not supported")
          .withFix("clear it, and use the error hop's description field");
    }
  }

  private boolean skipsBadFiles() {
    return errors.isOn() && names.skipsBadFiles();
  }

  /** A record beyond the limit must not fail, and "Ignore errors" counts the error in its row. */
  private boolean defersWidthErrors() {
    return !content.isFixed() && (errors.isOn() || content.limit() > 0);
  }

  private FileRows read(BindContext context, List<FileField> fields) {
    List<Column> all = FileField.cells(context, fields);
    List<Column> cells =
        content.isFixed()
            ? List.of(context.newColumn("line", STRING))
            : defersWidthErrors() ? RecordWidth.addErrorColumn(context, all) : all;
    String errorCode = skipsBadFiles() && context.hasErrorHop() ? ERROR_CODE : null;
    TextFormat format =
        new TextFormat(
            context.files(),
            layout(
                context,
                content.isFixed() ? fields.subList(0, 1) : fields,
                skipsBadFiles() && errorCode == null));
    if (!names.arrive()) {
      FileList files = selection.files(context, true);
      return FileSelection.read(
          context,
          errorCode == null ? format.checkFirst(files) : files,
          format,
          cells,
          errorCode,
          names.badFileField());
    }
    Rows input = names.transform().isEmpty() ? context.input() : context.input(names.transform());
    Projection shown = new Projection(context, input);
    Column path = shown.compute("file", FileColumns.pathIn(context, input.field(names.field())));
    ExtraFields.add(context, shown, names.badFileField(), path, -1);
    FileRows rows =
        FileRows.named(
            context,
            shown.toRows(),
            path,
            errorCode != null || !skipsBadFiles(),
            format,
            cells,
            errorCode);
    rows.project(row -> {
      row.removeAll();
      if (names.passesFields()) {
        input.fields().forEach(field -> row.add(field.name(), field.operand()));
      }
    });
    return rows;
  }

  private TextLayout layout(BindContext context, List<FileField> fields, boolean skipsBadFiles) {
    Variables variables = context.variables();
    Printout printout = content.printout(variables);
    return new TextLayout(
        content.isFixed()
            ? new Dialect("", "")
            : Dialect.forReading(
                variables, content.separator(), content.enclosure(), content.escape()),
        TextField.of(fields, context.conventions()),
        printout == null ? content.lines(variables) : printout.remainingRules(),
        new TextLayout.Options(
            Charsets.chosen(context, content.encoding()),
            Packing.named(content.compression()),
            keepsEnclosedEmpty()
                ? TextLayout.EmptyCells.NULL_UNLESS_ENCLOSED
                : TextLayout.EmptyCells.AS_WRITTEN,
            false,
            skipsBadFiles,
            defersWidthErrors(),
            printout));
  }

  private boolean keepsEnclosedEmpty() {
    return content.nullUnlessEnclosed() && !content.isFixed();
  }

  private Operand value(BindContext context, FileRows rows, FileField field, int place) {
    Expression cell =
        content.isFixed() ? slice(context, rows.cells().get(0), field) : rows.cells().get(place);
    boolean keepsEmpty =
        keepsEnclosedEmpty() || !context.conventions().emptyIsNull() || field.valueType() != STRING;
    return field.readTextCell(
        CellRules.apply(field, cell, keepsEmpty), table.format(field, context.conventions()));
  }

  private Expression slice(BindContext context, Column line, FileField field) {
    int position = requireNonNullElse(field.position(), -1);
    if (position < 0 || field.width() < 0) {
      throw new MainBeamException(
              BAD_SETTING,
              "the field %s has no position or no length"
                  .formatted(MainBeamException.quote(field.name())))
          .withFix("give both in a fixed-width file; the first position is 0");
    }
    boolean countsBytes = content.lengthUnit().equalsIgnoreCase("Bytes");
    return Slices.of(
        line,
        position,
        field.width(),
        countsBytes ? Charsets.chosen(context, content.encoding()) : null);
  }

  /** The first file's name without its extension, as the start of every field's name. */
  private String prefix(BindContext context) {
    return selection.files(context, false).found().stream()
        .findFirst()
        .map(file -> Files.getNameWithoutExtension(file.name()) + "_")
        .orElse("");
  }
}
