package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.IncompleteCommits;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Tuning;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Waits;
import io.mainbeam.value.Vector;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The two steps that read the files which rows name. Between them, the ranges are spread out. */
final class NamedFiles {
  private static final long RANGE_BYTES = 16 << 20;
  private static final int ROWS_IN_A_RANGE = 200_000;

  private NamedFiles() {}

  /**
   * Plans a step that looks at the paths which rows name. Every transform that does so starts here.
   *
   * @param errorCode if given, a row that fails takes any error hop
   */
  static Rows lookUp(
      BindContext context,
      Rows input,
      Expander step,
      List<Expression> arguments,
      List<Column> produced,
      @Nullable String errorCode) {
    refuseWaiting(context);
    return (errorCode == null
            ? Expanded.of(context, input, step, arguments, produced)
            : Expanded.rejecting(context, input, step, arguments, produced, errorCode))
        .rows();
  }

  /** The files of an output are staged until the job ends, so none would be found. */
  private static void refuseWaiting(BindContext context) {
    Waits waits = new Waits(context.pipeline());
    for (PipelineFile.TransformEntry entry : waits.finishedBefore(waits.named(context.name()))) {
      if (entry.place().type().matches("(TextFile|ParquetFile|Json|EnhancedJson|Beam)Output")
          && !entry.settings().path("operation_type").asText().equalsIgnoreCase("outputvalue")) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "it waits for the files of %s, which are published only when the job ends"
                    .formatted(MainBeamException.quote(entry.name())))
            .withFix("move this transform to a second pipeline");
      }
    }
  }

  /**
   * Turns a path into its file's size and time of change, and the start, length and weight of each
   * range.
   *
   * @param whole whether every row gives just one range, which leaves all failures to the next step
   */
  record Cut(FileStore files, FileFormat format, boolean required, boolean whole)
      implements Expander {
    @Override
    public String describe() {
      return "ranges of the named file";
    }

    @Override
    public boolean reportsInputs() {
      return true;
    }

    @Override
    public Expander.Worker start(int[] wanted) {
      IncompleteCommits commits = new IncompleteCommits(files);
      Set<String> reported = new HashSet<>();
      return (arguments, row, out) -> {
        Vector paths = arguments.columns()[0];
        if (!paths.isNull(row)) {
          commits.checkFile(paths.getText(row));
        }
        Optional<FileInfo> file = paths.isNull(row) ? Optional.empty() : find(paths.getText(row));
        if (file.isPresent()) {
          if (reported.add(file.get().path())) {
            out.reportInput(file.get().path());
          }
          for (FileRange range :
              FileRange.cut(file.get(), format, whole ? Long.MAX_VALUE : RANGE_BYTES)) {
            add(range, range.weight(format), wanted, out);
          }
        } else if (!required) {
          out.note("missing files skipped", 1);
        } else if (whole) {
          add(new FileRange(new FileInfo("", -1, 0, false), 0, 0), 0, wanted, out);
        } else {
          throw missing(paths, row);
        }
      };
    }

    private Optional<FileInfo> find(String path) {
      return FileChoice.find(files, path).filter(file -> !file.isFolder());
    }

    private static void add(FileRange range, long weight, int[] wanted, Expander.Output out) {
      long[] values = {
        range.file().size(), range.file().modified(), range.start(), range.length(), weight + 1
      };
      for (int place : wanted) {
        out.column(place).addLong(values[place]);
      }
      out.endRow();
    }
  }

  /** Turns a path, a file's size, and a range's start and length into the range's rows. */
  record Read(FileFormat format) implements Expander {
    @Override
    public String describe() {
      return format.name() + " of the named file";
    }

    @Override
    public double growth() {
      return ROWS_IN_A_RANGE;
    }

    @Override
    public Expander.Worker start(int[] wanted) {
      return (arguments, row, out) -> {
        Vector[] values = arguments.columns();
        if (values[1].getLong(row) < 0) {
          throw missing(values[0], row);
        }
        FileInfo file = new FileInfo(values[0].getText(row), values[1].getLong(row), 0, false);
        new FileRange(file, values[2].getLong(row), values[3].getLong(row))
            .read(format, wanted, Tuning.DEFAULT.blockRows(), out);
      };
    }
  }

  private static MainBeamException missing(Vector paths, int row) {
    return new MainBeamException(
            FILE_NOT_FOUND,
            paths.isNull(row)
                ? "a row has no file name"
                : "there is no file " + MainBeamException.withoutControls(paths.getText(row)))
        .withFix("correct the name, or filter such rows out first");
  }
}
