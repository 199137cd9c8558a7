package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.IncompleteCommits;
import io.mainbeam.files.VfsPaths;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.OptionalInput;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** The files that were found before launch, and where they were sought. */
public record FileList(String location, List<FileInfo> found) {
  /** The files that a path with wildcards names; there must be one. */
  public static FileList matching(FileStore files, String pattern) {
    try {
      new IncompleteCommits(files).checkPattern(pattern);
      List<FileInfo> found =
          files.match(pattern).stream()
              .filter(file ->
                  file.name().equals(FileStore.nameOf(pattern)) || !SystemFiles.isSystemFile(file))
              .toList();
      if (found.isEmpty()) {
        throw new MainBeamException(FILE_NOT_FOUND, "no file matches " + pattern)
            .withFix("correct the location; to read the files in a folder, end it with /*");
      }
      return new FileList(pattern, found);
    } catch (IOException e) {
      throw FileStore.failure("list", pattern, e);
    }
  }

  /** One file, which must exist. */
  public static FileList of(BindContext context, String name) {
    if (name.isBlank()) {
      throw new MainBeamException(BAD_SETTING, "it needs a file name")
          .withFix("set one, or give it a hop with file names");
    }
    String path =
        context
            .files()
            .resolve(VfsPaths.removeCompressionScheme(context.variables().resolveFully(name)));
    new IncompleteCommits(context.files()).checkFile(path);
    FileInfo file =
        FileChoice.find(context.files(), path)
            .filter(found -> !found.isFolder())
            .orElseThrow(() ->
                new MainBeamException(FILE_NOT_FOUND, "there is no file " + path)
                    .withFix("correct the name"));
    return new FileList(path, List.of(file));
  }

  /**
   * A row for each file, with no fields, that fills the given columns and a Boolean for folders.
   */
  Rows toRows(BindContext context, FileColumns file, Column isFolder) {
    List<Column> columns = List.of(file.path(), file.size(), file.modified(), isFolder);
    Vector[] values = new Vector[columns.size()];
    for (int place = 0; place < values.length; place++) {
      VectorBuilder column = new VectorBuilder(columns.get(place).type(), found.size());
      for (FileInfo entry : found) {
        write(entry, place, column);
      }
      values[place] = column.build();
    }
    List<Field> fields =
        columns.stream()
            .map(column ->
                new Field(column.name(), column, context.conventions().format(column.type())))
            .toList();
    Rows rows =
        ListedRows.bind(context, "names of " + location, fields, new Block(values, found.size()));
    declareIfAbsent(context, rows.node());
    return new Rows(rows.node(), List.of(), rows.rank());
  }

  void declareIfAbsent(BindContext context, PlanNode output) {
    if (found.isEmpty()) {
      context.declareOptional(OptionalInput.ofAbsent("no file matches " + location, output));
    }
  }

  /** Adds the value for one of the columns of {@link #toRows}. */
  static void write(FileInfo entry, int place, VectorBuilder out) {
    switch (place) {
      case 0 -> STRING.write(entry.path(), out);
      case 1 -> INTEGER.write(entry.isFolder() || !entry.isKnown() ? null : entry.size(), out);
      case 2 -> DATE.write(entry.isKnown() ? Instant.ofEpochMilli(entry.modified()) : null, out);
      default -> out.addBoolean(entry.isFolder());
    }
  }
}
