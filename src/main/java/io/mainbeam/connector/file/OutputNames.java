package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import java.io.Serializable;

/** The pieces from which Hop's writers make a file's name. */
public final class OutputNames {
  private OutputNames() {}

  /** The run's start, by a date mask. */
  private static String now(BindContext context, String mask) {
    Format format = context.conventions().format(DATE).withMask(mask);
    return (String)
        requireNonNull(
            Literal.evaluate(new Operand(new Literal(DATE, context.start()), format).as(STRING))
                .value());
  }

  /**
   * What follows a name: the time by a mask, or else such as {@code _20240131_235959}, and the
   * copy's number.
   */
  public static String stamp(
      BindContext context,
      String mask,
      boolean date,
      boolean time,
      boolean copy,
      boolean partition) {
    if (partition) {
      throw new MainBeamException(
              NOT_SUPPORTED, "the partition number in a file name is not supported")
          .withFix("turn it off");
    }
    String chosen = mask.isEmpty() ? (date ? "_yyyyMMdd" : "") + (time ? "_HHmmss" : "") : mask;
    return (chosen.isEmpty() ? "" : now(context, chosen)) + (copy ? "_0" : "");
  }

  /** A dot and the extension, if there is one. */
  public static String ending(BindContext context, String extension) {
    String resolved = context.variables().resolveFully(extension);
    return resolved.isEmpty() ? "" : "." + resolved;
  }

  /** The paths of files that are numbered from 0. */
  public interface Series extends Serializable {
    String pathOf(long index);
  }

  /** The path of each row's file, where rows are numbered from 1. */
  public static Expression numbered(Series series, Expression rowNumber, long rowsInFile) {
    return Calls.strict(
        "numbered_file",
        STRING,
        () -> {
          long[] current = {-1};
          ByteSink path = new ByteSink(0);
          return (arguments, row, out) -> {
            long index = (arguments[0].getLong(row) - 1) / rowsInFile;
            if (index != current[0]) {
              current[0] = index;
              path.setSize(0);
              path.putText(series.pathOf(index));
            }
            out.addBytes(path.array(), 0, path.size());
          };
        },
        rowNumber);
  }

  /** Hop's usual names, which have the number between a start and an ending. */
  public static Series createSeries(String start, String ending) {
    return index -> start + index + ending;
  }

  /** The absolute path that a setting names. */
  public static String path(BindContext context, String name, String ending) {
    if (name.isBlank()) {
      throw new MainBeamException(BAD_SETTING, "it needs a file name")
          .withFix("set one on the File tab");
    }
    return context.files().resolve(context.variables().resolveFully(name) + ending);
  }
}
