package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Iterables;
import io.mainbeam.connector.file.FileChoice.Kinds;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.IncompleteCommits;
import io.mainbeam.files.VfsPaths;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Projection;
import io.mainbeam.value.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hop's table of files, in its older form of parallel lists or with one element for each line. */
public record FileSelection(
    @JsonProperty("file") List<Lines> older, @JsonProperty("files/file") List<Lines> newer) {
  record Lines(
      @JsonProperty("name") List<String> names,
      @JsonProperty("filemask") List<String> masks,
      @JsonProperty("exclude_filemask") List<String> excludeMasks,
      @JsonProperty("file_required") List<String> required,
      @JsonProperty("include_subfolders") List<String> subfolders) {}

  /**
   * The files, for a reader that decompresses them by extension. With {@code enforcesRequired}, a
   * required line must choose at least one.
   */
  public FileList files(BindContext context, boolean enforcesRequired) {
    return list(
        context,
        choices(context, VfsPaths::removeCompressionScheme),
        Kinds.FILES,
        enforcesRequired);
  }

  /**
   * Reads some files. With an error code and an error hop, one that cannot be read takes that hop,
   * with its path in a field if that has a name.
   */
  public static FileRows read(
      BindContext context,
      FileList files,
      FileFormat format,
      List<Column> cells,
      @Nullable String errorCode,
      String pathField) {
    return read(
        context,
        files,
        format,
        cells,
        errorCode,
        (row, file) -> ExtraFields.add(context, row, pathField, file.path(), -1));
  }

  /** The same, where {@code addErrorFields} adds the fields of a rejected file's row. */
  static FileRows read(
      BindContext context,
      FileList files,
      FileFormat format,
      List<Column> cells,
      @Nullable String errorCode,
      BiConsumer<Projection, FileColumns> addErrorFields) {
    // Hop lets hops lead to a reader, which passes on none of their rows.
    context.inputNames().forEach(name -> context.run(context.input(name)));
    if (errorCode == null || !context.hasErrorHop()) {
      return FileRows.listed(context, files, format, cells);
    }
    FileColumns file = FileColumns.create(context);
    Projection names =
        new Projection(
            context, files.toRows(context, file, context.newColumn("is_folder", BOOLEAN)));
    addErrorFields.accept(names, file);
    FileRows rows =
        FileRows.named(context, names.toRows(), file.path(), true, format, cells, errorCode);
    rows.project(Projection::removeAll);
    return rows;
  }

  FileList list(BindContext context, Kinds kinds, boolean enforcesRequired) {
    return list(context, choices(context), kinds, enforcesRequired);
  }

  private static FileList list(
      BindContext context, List<FileChoice> choices, Kinds kinds, boolean enforcesRequired) {
    List<FileInfo> found = new ArrayList<>();
    IncompleteCommits commits = new IncompleteCommits(context.files());
    for (FileChoice choice : choices) {
      commits.checkFile(choice.path());
      List<FileInfo> chosen = choice.list(context.files(), kinds);
      if (chosen.isEmpty() && choice.required() && enforcesRequired) {
        throw new MainBeamException(FILE_NOT_FOUND, "no file matches " + choice.describe())
            .withFix(
                "correct the name or the wildcard, which is a regular expression, or set"
                    + " \"Required\" to N");
      }
      found.addAll(chosen);
      // Hop keeps the order of named files, but sorts all so far after each folder.
      if (!chosen.isEmpty() && !chosen.get(0).path().equals(choice.path())) {
        found.sort(Comparator.comparing(FileInfo::path));
      }
    }
    return new FileList(
        choices.stream().map(FileChoice::describe).collect(joining(", ")), List.copyOf(found));
  }

  List<FileChoice> choices(BindContext context) {
    return choices(context, UnaryOperator.identity());
  }

  private List<FileChoice> choices(BindContext context, UnaryOperator<String> rewritePath) {
    Variables variables = context.variables();
    List<FileChoice> choices = new ArrayList<>();
    for (Lines lines : Iterables.concat(older, newer)) {
      for (int line = 0; line < lines.names().size(); line++) {
        String name = variables.resolveFully(lines.names().get(line));
        if (!name.isEmpty()) {
          choices.add(
              new FileChoice(
                  context.files().resolve(rewritePath.apply(name)),
                  variables.resolveFully(cell(lines.masks(), line)),
                  variables.resolveFully(cell(lines.excludeMasks(), line)),
                  Texts.isYes(cell(lines.required(), line)),
                  Texts.isYes(cell(lines.subfolders(), line))));
        }
      }
    }
    return choices;
  }

  private static String cell(List<String> column, int line) {
    return line < column.size() ? column.get(line) : "";
  }
}
