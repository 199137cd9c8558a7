package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import com.google.common.base.CharMatcher;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.VfsPaths;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is known of the file that a row came from, and the values that Hop derives from that. */
public record FileColumns(Column path, Column size, Column modified) {
  private static final Pattern ROOT = Pattern.compile("[^/]+://[^/]*");
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/\\");

  /** Travels to the workers. */
  public interface PathFunction extends Serializable {
    Object apply(String path);
  }

  static FileColumns create(BindContext context) {
    return new FileColumns(
        context.newColumn("file", STRING),
        context.newColumn("size", INTEGER),
        context.newColumn("modified", DATE));
  }

  /** The absolute path that a field names, or null. As in Hop, it may hold variables. */
  public static Expression pathIn(BindContext context, Field field) {
    Variables variables = context.variables();
    FileStore files = context.files();
    return derive(
        "path",
        STRING,
        name -> files.resolve(variables.resolve(name)),
        Nulls.ifEmpty(field.operand().as(STRING)));
  }

  /** A function of a path, worked out once for each run of rows that share it. */
  public static Expression derive(
      String name, ValueType type, PathFunction function, Expression path) {
    return new Call(
        name,
        type,
        () ->
            (arguments, size, failures) -> {
              Vector paths = arguments[0];
              VectorBuilder values = new VectorBuilder(type, 1);
              int[] runs = new int[size];
              for (int row = 0; row < size; row++) {
                if (row == 0 || !paths.sameAt(row, paths, row - 1)) {
                  type.write(paths.isNull(row) ? null : function.apply(paths.getText(row)), values);
                }
                runs[row] = values.size() - 1;
              }
              return values.build().gather(runs, size);
            },
        List.of(path));
  }

  public Expression shortName() {
    return derive("short_name", STRING, FileStore::nameOf, path);
  }

  Expression extension() {
    return derive(
        "extension",
        STRING,
        file -> {
          String name = FileStore.nameOf(file);
          return name.lastIndexOf('.') < 1 ? "" : name.substring(name.lastIndexOf('.') + 1);
        },
        path);
  }

  Expression folder() {
    return derive(
        "folder",
        STRING,
        file -> {
          String folder = FileStore.folderOf(file);
          int last = folder.length() - 1;
          return last > 0 && SEPARATOR.matches(folder.charAt(last))
              ? folder.substring(0, last)
              : folder;
        },
        path);
  }

  Expression isHidden() {
    return derive("is_hidden", BOOLEAN, file -> FileStore.nameOf(file).startsWith("."), path);
  }

  // Other stores tell of rights only by refusing.
  Expression isReadable() {
    return derive("is_readable", BOOLEAN, file -> !isLocal(file) || new File(file).canRead(), path);
  }

  Expression isWritable() {
    return derive(
        "is_writable", BOOLEAN, file -> !isLocal(file) || new File(file).canWrite(), path);
  }

  Expression uri() {
    return derive("uri", STRING, file -> isLocal(file) ? VfsPaths.toFileUri(file) : file, path);
  }

  Expression rootUri() {
    return derive(
        "root_uri",
        STRING,
        file -> {
          Matcher root = ROOT.matcher(file);
          return !isLocal(file) && root.lookingAt() ? root.group() + "/" : "file:///";
        },
        path);
  }

  private static boolean isLocal(String path) {
    return path.startsWith("/") || !ROOT.matcher(path).lookingAt();
  }
}
