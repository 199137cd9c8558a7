package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.expr.running.Held;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.OptionalInput;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of some files, as a transform builds them step by step. The cells are no fields yet. */
public final class FileRows {
  private static final int COUNT_LENGTH = 10;

  private final BindContext context;
  private final List<Column> cells;
  private final FileColumns file;
  private final Column fileKey;
  private Rows rows;

  private FileRows(
      BindContext context, Rows rows, List<Column> cells, FileColumns file, Column fileKey) {
    this.context = context;
    this.rows = rows;
    this.cells = cells;
    this.file = file;
    this.fileKey = fileKey;
  }

  /** Reads files that are known before launch into some new columns. */
  public static FileRows listed(
      BindContext context, FileList files, FileFormat format, List<Column> cells) {
    FileColumns file = FileColumns.create(context);
    Column number = context.newColumn("file_number", INTEGER);
    Column position = context.newColumn("position", INTEGER);
    List<Column> columns =
        Stream.concat(
                cells.stream(),
                Stream.of(file.path(), file.size(), file.modified(), number, position))
            .toList();
    Source source = new FileSource(files.location(), files.found(), format, cells.size());
    PlanNode read = new PlanNode.Read(context.newLabel(), source, columns, columns);
    files.declareIfAbsent(context, read);
    return new FileRows(context, new Rows(read, List.of(), position), cells, file, number);
  }

  /**
   * Reads the file that each row names. The rows keep their fields.
   *
   * @param path from {@link FileColumns#pathIn}
   * @param errorCode if given, the row of a file that cannot be read takes any error hop
   */
  public static FileRows named(
      BindContext context,
      Rows input,
      Expression path,
      boolean required,
      FileFormat format,
      List<Column> cells,
      @Nullable String errorCode) {

    Projection named = new Projection(context, input);
    FileColumns file =
        new FileColumns(
            named.compute("file", path),
            context.newColumn("size", INTEGER),
            context.newColumn("modified", DATE));
    Column start = context.newColumn("start", INTEGER);
    Column length = context.newColumn("length", INTEGER);
    Column weight = context.newColumn("weight", INTEGER);
    boolean rejectsFiles = errorCode != null && context.hasErrorHop();
    Rows ranges =
        NamedFiles.lookUp(
            context,
            named.toRows(),
            new NamedFiles.Cut(context.files(), format, required, rejectsFiles),
            List.of(file.path()),
            List.of(file.size(), file.modified(), start, length, weight),
            null);
    // A missing file that takes the error hop has a range too, with a negative size.
    declareMatches(
        context,
        "its rows name no existing file",
        ranges,
        rejectsFiles ? Comparison.AT_MOST.of(Literal.of(0), file.size()) : null,
        null);
    Rows spread = Order.spread(context, ranges, weight);
    Expander read = new NamedFiles.Read(format);
    List<Expression> arguments = List.of(file.path(), file.size(), start, length);
    return new FileRows(
        context,
        NamedFiles.lookUp(context, spread, read, arguments, cells, errorCode),
        cells,
        file,
        input.rank());
  }

  /** Rows that come from no file, such as those of a document in a field. */
  public static FileRows without(BindContext context, Rows input, Expanded content) {
    Projection row = new Projection(context, content.rows());
    FileColumns file =
        new FileColumns(
            row.compute("file", Literal.nullOf(STRING)),
            row.compute("size", Literal.nullOf(INTEGER)),
            row.compute("modified", Literal.nullOf(DATE)));
    return new FileRows(context, row.toRows(), content.produced(), file, input.rank());
  }

  /**
   * All the cells of a format, if a column is one that {@link #named} has read just above, with no
   * shuffle in between.
   */
  public static Optional<List<Column>> cellsBeside(
      Rows rows, Column cell, Class<? extends FileFormat> format) {
    PlanNode node = rows.node();
    while (node instanceof PlanNode.Compute || node instanceof PlanNode.Filter) {
      node = node.inputs().get(0);
    }
    return node instanceof PlanNode.Expand expand
            && expand.expander() instanceof NamedFiles.Read read
            && format.isInstance(read.format())
            && expand.available().contains(cell)
            && rows.node().outputs().containsAll(expand.available())
        ? Optional.of(expand.available())
        : Optional.empty();
  }

  /**
   * Declares an input that is absent if none of its rows is a match.
   *
   * @param isMatch null if each row is one
   * @param documents as in {@link OptionalInput}
   */
  static void declareMatches(
      BindContext context,
      String problem,
      Rows rows,
      @Nullable Expression isMatch,
      @Nullable Rows documents) {
    if (rows.node().isUnbounded()) {
      return;
    }
    PlanNode matches = rows.findCountedNode();
    if (isMatch != null) {
      // An error hop may still replace the last Compute, so the branch starts before it.
      Rows matchingRows = context.filter(rows.from(matches), isMatch);
      context.run(matchingRows);
      matches = matchingRows.node();
    }
    context.declareOptional(
        new OptionalInput(
            problem, rows.node(), matches, documents == null ? null : documents.findCountedNode()));
  }

  /** A count, with the format that Hop gives one. */
  public static Operand count(BindContext context, Expression count) {
    return new Operand(count, context.conventions().format(INTEGER).withSize(COUNT_LENGTH, 0));
  }

  /** The rows, numbered from 1 in a field if that has a name, and no more than a positive limit. */
  static Rows numberAndLimit(BindContext context, Rows rows, String field, long limit) {
    FileRows all = new FileRows(context, rows, List.of(), FileColumns.create(context), rows.rank());
    all.limit(limit);
    all.addNumber(field, false);
    return all.rows();
  }

  public Rows rows() {
    return rows;
  }

  public List<Column> cells() {
    return cells;
  }

  public FileColumns file() {
    return file;
  }

  /** Adds, changes or removes fields. */
  public void project(Consumer<Projection> steps) {
    Projection row = new Projection(context, rows);
    steps.accept(row);
    rows = row.toRows();
  }

  /**
   * Like {@link #project}, and sends the rows on which a step fails down any error hop.
   *
   * @param shown gives the fields of those rows
   */
  public void projectOrReject(
      Consumer<Projection> steps, Function<Rows, List<Field>> shown, String errorCode) {
    project(steps);
    rows = Rejection.ofFailures(context, rows, shown.apply(rows), errorCode, false);
  }

  public void keep(Expression condition) {
    rows = context.filter(rows, condition);
  }

  /** Keeps the first rows, if the limit is above 0. */
  public void limit(long limit) {
    if (limit > 0) {
      keep(Comparison.AT_MOST.of(number(false), Literal.of(limit)));
    }
  }

  /** Numbers the rows that there are now, from 1. */
  public Column number(boolean byFile) {
    Runs runs = new Runs(context, rows, byFile ? List.of(fileKey) : List.of());
    Column number = runs.number();
    rows = runs.toRows();
    return number;
  }

  /** Adds a field that numbers the rows, unless its name is empty. */
  public void addNumber(String name, boolean byFile) {
    if (!name.isEmpty()) {
      Column number = number(byFile);
      project(row -> row.add(name, count(context, number)));
    }
  }

  /** Fills each null from the row before, in those of the last fields that are set to repeat. */
  public void repeat(List<FileField> last) {
    if (last.stream().noneMatch(FileField::repeats)) {
      return;
    }
    List<Field> fields = new ArrayList<>(rows.fields());
    Runs runs = new Runs(context, rows, List.of());
    for (int index = 0; index < last.size(); index++) {
      int place = fields.size() - last.size() + index;
      Field field = fields.get(place);
      if (last.get(index).repeats()) {
        Expression isSet = Logic.not(Nulls.isNull(field.operand().comparable()));
        Column held = runs.forward(field.name(), field.type(), new Held(), field.column(), isSet);
        fields.set(place, new Field(field.name(), held, field.format()));
      }
    }
    rows = new Rows(runs.toRows().node(), List.copyOf(fields), rows.rank());
  }
}
