package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The settings that Hop's readers of whole documents share, and the steps that follow from them.
 */
public record DocumentInput(FileSelection selection, Origin origin, ExtraFields extra) {
  private static final int FILE_NAME_LENGTH = 250;

  /** Where the documents come from, and what is told of that. */
  public record Origin(
      @JsonProperty("IsInFields") boolean inField,
      @JsonProperty("valueField") @JsonAlias({"XmlField", "DynamicFilenameField"}) String field,
      @JsonProperty("IsAFile") boolean namesFile,
      @JsonProperty("readurl") boolean namesUrl,
      @JsonProperty("removeSourceField") boolean removesField,
      @JsonProperty("IsIgnoreEmptyFile") boolean skipsEmptyFiles,
      @JsonProperty("doNotFailIfNoFile") boolean acceptsNoFile,
      @JsonProperty("include") boolean addsFileName,
      @JsonProperty("include_field") String fileField,
      @JsonProperty("rownum") boolean numbers,
      @JsonProperty("rownum_field") String numberField,
      long limit,
      @JsonProperty("fields/field") List<FileField> fields) {}

  /**
   * How a transform reads its documents.
   *
   * @param valueErrorCode for a value that does not convert
   * @param documentErrorCode for a document that cannot be read
   * @param showsNewFields whether a rejected row has the listed fields too
   */
  public record Reading(
      DocumentFormat format,
      BiFunction<FileField, Column, Operand> conversion,
      String valueErrorCode,
      String documentErrorCode,
      boolean showsNewFields) {}

  public static DocumentInput of(JsonNode settings) {
    return new DocumentInput(
        Settings.read(settings, FileSelection.class),
        Settings.read(settings, Origin.class),
        Settings.read(settings, ExtraFields.class));
  }

  public List<FileField> fields() {
    return origin.fields();
  }

  public Rows bind(BindContext context, Reading reading) {
    List<Column> cells = new ArrayList<>(FileField.cells(context, fields()));
    // A stream is never absent.
    boolean marksMatches =
        reading.format().marksMatches()
            && !(origin.inField() && context.input().node().isUnbounded());
    if (marksMatches) {
      cells.add(context.newColumn("match", STRING));
    }
    List<String> names =
        fields().stream().map(field -> context.variables().resolve(field.name())).toList();
    Documents documents =
        new Documents(
            context.files(),
            reading.format(),
            cells.size(),
            origin.skipsEmptyFiles(),
            context.hasErrorHop());
    List<Field> incoming = origin.inField() ? context.input().fields() : List.of();
    FileRows rows =
        origin.inField()
            ? fromField(context, documents, cells, names, reading)
            : fromFiles(context, documents, cells, names, reading);
    FileRows.declareMatches(
        context,
        "its path matches nothing",
        rows.rows(),
        marksMatches ? Logic.not(Nulls.isNull(cells.get(names.size()))) : null,
        origin.inField() ? context.input() : null);
    // Nothing past the limit may fail, but rejected rows do not count towards it.
    rows.limit(context.hasErrorHop() ? 0 : origin.limit());
    rows.projectOrReject(
        row -> {
          row.removeAll();
          incoming.forEach(field -> row.add(field.name(), field.operand()));
          if (origin.inField() && origin.removesField()) {
            row.remove(origin.field());
          }
          for (int place = 0; place < names.size(); place++) {
            row.add(
                names.get(place),
                reading.conversion().apply(fields().get(place), cells.get(place)));
          }
        },
        converted -> reading.showsNewFields() ? converted.fields() : incoming,
        reading.valueErrorCode());
    rows.limit(context.hasErrorHop() ? origin.limit() : 0);
    rows.repeat(fields());
    return finish(context, rows);
  }

  /** Adds the fields that tell where each row came from. */
  Rows finish(BindContext context, FileRows rows) {
    rows.project(row ->
        ExtraFields.add(
            context,
            row,
            origin.addsFileName() ? origin.fileField() : "",
            rows.file().path(),
            FILE_NAME_LENGTH));
    rows.addNumber(
        origin.numbers() ? context.variables().resolve(origin.numberField()) : "", false);
    extra.addTo(rows, context);
    return rows.rows();
  }

  private FileRows fromFiles(
      BindContext context,
      Documents documents,
      List<Column> cells,
      List<String> names,
      Reading reading) {
    if (!context.inputNames().isEmpty()) {
      throw new MainBeamException(
              NOT_SUPPORTED, "a hop leads to it, but its source is not set to come from a field")
          .withFix("remove the hop, or put the file's name in a field and read that");
    }
    FileList files = selection.files(context, true);
    if (files.found().isEmpty() && !origin.acceptsNoFile()) {
      throw Listing.nothingFound(files.location());
    }
    return FileSelection.read(
        context,
        files,
        documents,
        cells,
        reading.documentErrorCode(),
        (row, file) -> addErrorFields(context, row, names, reading));
  }

  /** Adds the listed fields, as nulls, to the row of a document that may be rejected. */
  private void addErrorFields(
      BindContext context, Projection row, List<String> names, Reading reading) {
    for (int index = 0; reading.showsNewFields() && index < names.size(); index++) {
      FileField field = fields().get(index);
      row.add(
          names.get(index),
          new Operand(Literal.nullOf(field.valueType()), field.format(context.conventions())));
    }
  }

  private FileRows fromField(
      BindContext context,
      Documents documents,
      List<Column> cells,
      List<String> names,
      Reading reading) {
    if (origin.namesUrl() && !origin.namesFile()) {
      throw new MainBeamException(
              NOT_SUPPORTED, "reading the source as a URL (readurl) is not supported")
          .withFix("fetch it with a REST client transform, and read its result field");
    }
    Field source = context.input().field(origin.field());
    Projection shown = new Projection(context, context.input());
    addErrorFields(context, shown, names, reading);
    Rows input = shown.toRows();
    if (origin.namesFile()) {
      return FileRows.named(
          context,
          input,
          FileColumns.pathIn(context, source),
          true,
          documents,
          cells,
          reading.documentErrorCode());
    }
    Expression text =
        source.type() == ValueType.JSON ? source.column() : source.operand().as(STRING);
    return FileRows.without(
        context,
        input,
        Expanded.rejecting(
            context, input, documents, List.of(text), cells, reading.documentErrorCode()));
  }
}
