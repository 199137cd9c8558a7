package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.FileChoice.Kinds;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.Map;

/** Hop's "Get file names". */
@Summary(name = "Get file names", note = "Fixed folders are listed before launch.")
record GetFileNames(
    @JsonProperty("file") List<FileSelection.Lines> lines,
    @JsonProperty("filter/filterfiletype") String kind,
    @JsonProperty("filefield") boolean fromField,
    @JsonProperty("filename_Field") String nameField,
    @JsonProperty("wildcard_Field") String maskField,
    @JsonProperty("exclude_wildcard_Field") String excludeMaskField,
    @JsonProperty("dynamic_include_subfolders") boolean descends,
    @JsonProperty("rownum") boolean numbers,
    @JsonProperty("rownum_field") String numberField,
    long limit,
    @JsonProperty("doNotFailIfNoFile") boolean acceptsNoFile,
    @JsonProperty("raiseAnExceptionIfNoFile") boolean failsWithNoFile)
    implements Transform {
  static final int NAME_LENGTH = 500;
  private static final String ERROR_CODE = "GetFilenames001";

  @Override
  public Outputs bind(BindContext context) {
    FileColumns file = FileColumns.create(context);
    Column isFolder = context.newColumn("is_folder", BOOLEAN);
    Projection row =
        new Projection(
            context, fromField ? named(context, file, isFolder) : listed(context, file, isFolder));
    ExtraFields.add(context, row, "filename", file.path(), NAME_LENGTH);
    ExtraFields.add(context, row, "short_filename", file.shortName(), NAME_LENGTH);
    ExtraFields.add(context, row, "path", file.folder(), NAME_LENGTH);
    ExtraFields.add(
        context,
        row,
        "type",
        new If(isFolder, Literal.of("folder"), Literal.of("file")),
        NAME_LENGTH);
    ExtraFields.add(context, row, "exists", Literal.TRUE, -1);
    ExtraFields.add(context, row, "ishidden", file.isHidden(), -1);
    ExtraFields.add(context, row, "isreadable", file.isReadable(), -1);
    ExtraFields.add(context, row, "iswriteable", file.isWritable(), -1);
    ExtraFields.add(context, row, "lastmodifiedtime", file.modified(), -1);
    ExtraFields.add(context, row, "size", file.size(), -1);
    ExtraFields.add(context, row, "extension", file.extension(), -1);
    ExtraFields.add(context, row, "uri", file.uri(), -1);
    ExtraFields.add(context, row, "rooturi", file.rootUri(), -1);
    return FileRows.numberAndLimit(
        context, row.toRows(), numbers ? context.variables().resolve(numberField) : "", limit);
  }

  private Rows listed(BindContext context, FileColumns file, Column isFolder) {
    FileList found =
        new FileSelection(lines, List.of())
            .list(context, kinds(), !(needsFile() && context.hasErrorHop()));
    if (found.found().isEmpty() && needsFile()) {
      MainBeamException nothing = Listing.nothingFound(found.location());
      if (!context.hasErrorHop()) {
        throw nothing;
      }
      context.reject(ListedRows.one(context), Rejection.of(nothing.problem(), "", ERROR_CODE));
    }
    return found.toRows(context, file, isFolder);
  }

  private Rows named(BindContext context, FileColumns file, Column isFolder) {
    Rows input = context.input();
    Rows entries =
        NamedFiles.lookUp(
            context,
            input,
            new Listing(context.files(), kinds(), descends, needsFile()),
            List.of(
                FileColumns.pathIn(context, input.field(nameField)),
                mask(input, maskField),
                mask(input, excludeMaskField)),
            List.of(file.path(), file.size(), file.modified(), isFolder),
            ERROR_CODE);
    FileRows.declareMatches(context, "no file matches the names in its rows", entries, null, null);
    return entries;
  }

  private boolean needsFile() {
    return failsWithNoFile && !acceptsNoFile;
  }

  private Kinds kinds() {
    return kind.isEmpty()
        ? Kinds.FILES
        : Settings.choose(
            "filterfiletype",
            kind,
            Map.of(
                "only_files", Kinds.FILES, "only_folders", Kinds.FOLDERS, "all_files", Kinds.BOTH));
  }

  private static Expression mask(Rows input, String field) {
    return field.isEmpty() ? Literal.of("") : input.field(field).operand().as(STRING);
  }
}
