package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.FileChoice.Kinds;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Hop's "Get subfolder names": every folder below the named ones, at any depth. */
@Summary(name = "Get subfolder names", note = "Fixed folders are listed before launch.")
record GetSubFolders(
    @JsonProperty("file") List<FileSelection.Lines> lines,
    @JsonProperty("foldername_dynamic") boolean fromField,
    @JsonProperty("foldername_field") String nameField,
    @JsonProperty("children_field") String childrenField,
    @JsonProperty("rownum") boolean numbers,
    @JsonProperty("rownum_field") String numberField,
    long limit)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    FileColumns folder = FileColumns.create(context);
    Column isFolder = context.newColumn("is_folder", BOOLEAN);
    Projection row =
        new Projection(
            context,
            fromField
                ? named(context, folder, isFolder)
                : listed(context).toRows(context, folder, isFolder));
    ExtraFields.add(context, row, "folderName", folder.path(), GetFileNames.NAME_LENGTH);
    ExtraFields.add(context, row, "short_folderName", folder.shortName(), GetFileNames.NAME_LENGTH);
    ExtraFields.add(context, row, "path", folder.folder(), GetFileNames.NAME_LENGTH);
    ExtraFields.add(context, row, "ishidden", folder.isHidden(), -1);
    ExtraFields.add(context, row, "isreadable", folder.isReadable(), -1);
    ExtraFields.add(context, row, "iswriteable", folder.isWritable(), -1);
    ExtraFields.add(context, row, "lastmodifiedtime", folder.modified(), -1);
    ExtraFields.add(context, row, "uri", folder.uri(), -1);
    ExtraFields.add(context, row, "rooturi", folder.rootUri(), -1);
    row.add(
        childrenField.isEmpty() ? "childrens" : context.variables().resolve(childrenField),
        FileRows.count(context, childCount(context.files(), folder.path())));
    return FileRows.numberAndLimit(
        context, row.toRows(), numbers ? context.variables().resolve(numberField) : "", limit);
  }

  private FileList listed(BindContext context) {
    List<FileChoice> choices = new FileSelection(lines, List.of()).choices(context);
    List<FileInfo> found = new ArrayList<>();
    for (FileChoice choice : choices) {
      if (choice.required()
          && FileChoice.find(context.files(), choice.path()).filter(FileInfo::isFolder).isEmpty()) {
        throw new MainBeamException(FILE_NOT_FOUND, "there is no folder " + choice.path())
            .withFix("correct the name, or set \"Required\" to N");
      }
      found.addAll(
          new FileChoice(choice.path(), "", "", false, true).list(context.files(), Kinds.FOLDERS));
    }
    found.sort(Comparator.comparing(FileInfo::path));
    return new FileList(choices.stream().map(FileChoice::path).collect(joining(", ")), found);
  }

  private Rows named(BindContext context, FileColumns folder, Column isFolder) {
    Rows input = context.input();
    return NamedFiles.lookUp(
        context,
        input,
        new Listing(context.files(), Kinds.FOLDERS, true, false),
        List.of(
            FileColumns.pathIn(context, input.field(context.variables().resolve(nameField))),
            Literal.of(""),
            Literal.of("")),
        List.of(folder.path(), folder.size(), folder.modified(), isFolder),
        null);
  }

  private static Expression childCount(FileStore files, Expression folder) {
    return FileColumns.derive(
        "children", INTEGER, path -> (long) FileChoice.children(files, path).size(), folder);
  }
}
