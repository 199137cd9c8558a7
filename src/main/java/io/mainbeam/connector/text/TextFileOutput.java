package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.connector.file.NamedFileSink;
import io.mainbeam.connector.file.OutputNames;
import io.mainbeam.connector.file.OutputPaths;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.connector.file.TextContent;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.Trim;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hop's "Text file output": a file with exactly the configured name, in the rows' order. */
@Summary(
    name = "Text file output",
    note =
        "Workers write parts, which the last step joins. The partition number in a name and"
            + " Hadoop-snappy are refused.")
record TextFileOutput(
    @Nullable FileTab file,
    @JsonProperty("fileNameInField") boolean namedByField,
    @JsonProperty("fileNameField") String nameField,
    String separator,
    String enclosure,
    @JsonProperty("enclosure_forced") boolean forcesEnclosure,
    @JsonProperty("enclosure_fix_disabled") boolean enclosesOnlyIfForced,
    boolean header,
    boolean footer,
    @JsonProperty("format") String lineFormat,
    String compression,
    String encoding,
    @JsonProperty("endedLine") String lastLine,
    @JsonProperty("schema_definition") String schema,
    @JsonProperty("ignore_fields") boolean ignoresOwnFields,
    @JsonProperty("fields/field") List<FileField> ownFields)
    implements Transform {
  record FileTab(
      String name,
      @JsonAlias("extention") String extension,
      @JsonProperty("do_not_open_new_file_init") boolean needsRows,
      boolean append,
      @JsonProperty("split") boolean addsCopyNumber,
      @JsonProperty("haspartno") boolean addsPartition,
      @JsonProperty("add_date") boolean addsDate,
      @JsonProperty("add_time") boolean addsTime,
      @JsonProperty("SpecifyFormat") boolean hasTimeMask,
      @JsonProperty("date_time_format") String timeMask,
      boolean pad,
      @JsonProperty("do_not_right_pad") boolean omitsPadding,
      @JsonProperty("fast_dump") boolean dumps,
      @JsonProperty("splitevery") String linesInFile) {
    /** What stands between the name and the number of a split. */
    String stamp(BindContext context) {
      return OutputNames.stamp(
          context, hasTimeMask ? timeMask : "", addsDate, addsTime, addsCopyNumber, addsPartition);
    }

    /** "Right pad fields" overrides "Do not right-pad fields". */
    boolean padsStrings() {
      return pad || !omitsPadding;
    }

    long splitLines(Variables variables) {
      return WholeNumbers.readOr(0, "splitevery", linesInFile, variables);
    }
  }

  /** A field as it is written. */
  private record Cell(String name, Expression text, boolean isString) {}

  /** The rows in the order of writing, with the path of each unless all go to one file. */
  private record Destination(Rows rows, OutputPaths paths, @Nullable Expression path) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<FileField> listed = FileField.chosen(context, ownFields, ignoresOwnFields, schema);
    String charset = Charsets.chosen(context, encoding);
    List<Cell> cells = cells(input, listed, charset);
    Destination destination = destination(context, input);
    Projection texts = new Projection(context, destination.rows());
    List<Column> columns = new ArrayList<>();
    cells.forEach(cell -> columns.add(texts.compute(cell.name(), cell.text())));
    if (destination.path() != null) {
      columns.add(texts.compute("file", destination.path()));
    }
    Sink sink =
        new NamedFileSink(
            context.files(), "text", destination.paths(), content(context, cells, charset));
    // The fields go on with the formats that they were written in.
    Projection passed = new Projection(context, input);
    for (FileField field : listed) {
      Field old = passed.field(field.name());
      passed.replace(
          old.name(), old.name(), new Operand(old.column(), field.restyle(old.format())));
    }
    return new Outputs.Written(
        new PlanNode.Write(
            context.newLabel(), texts.toRows().node(), List.copyOf(columns), sink, true),
        passed.toRows());
  }

  private FileTab tab() {
    return file == null ? Settings.read(MissingNode.getInstance(), FileTab.class) : file;
  }

  private List<Cell> cells(Rows input, List<FileField> listed, String charset) {
    if (input.fields().isEmpty()) {
      throw new MainBeamException(BAD_GRAPH, "there are no fields to write")
          .withFix("give it a hop from a transform that has fields");
    }
    List<Cell> cells = new ArrayList<>();
    for (Field field : listed.isEmpty() ? input.fields() : List.<Field>of()) {
      Expression text =
          tab().dumps()
              ? OutputCells.dumped(field.operand(), charset)
              : OutputCells.inherited(field.operand(), charset, tab().padsStrings());
      cells.add(
          new Cell(
              field.name(),
              OutputCells.asRead(input, field, field.format(), tab().dumps()).orElse(text),
              field.type() == STRING));
    }
    for (FileField setting : listed) {
      Field field = input.field(setting.name());
      Operand value = new Operand(field.column(), setting.restyle(field.format()));
      Expression text =
          tab().dumps()
              ? OutputCells.dumped(value, charset)
              : OutputCells.listed(value, setting, charset, tab().padsStrings());
      if (setting.trim() == Trim.NONE) {
        text =
            OutputCells.asRead(input, field, value.format().withCharset(charset), tab().dumps())
                .orElse(text);
      }
      if (!setting.nullText().isEmpty()) {
        text = new If(Nulls.isNull(value.comparable()), Literal.of(setting.nullText()), text);
      }
      cells.add(new Cell(setting.name(), text, field.type() == STRING));
    }
    return cells;
  }

  private Destination destination(BindContext context, Rows input) {
    Packing packing = Packing.named(compression);
    String stamp = tab().stamp(context);
    String ending =
        packing == Packing.ZIP
            ? ".zip"
            : OutputNames.ending(context, tab().extension())
                + (packing == Packing.GZIP ? ".gz" : "");
    long lines = tab().splitLines(context.variables());
    String firstEnding = stamp + (lines > 0 ? "_0" : "") + ending;
    if (namedByField) {
      Projection named = new Projection(context, input);
      Column path =
          named.compute(
              "file",
              Strings.concat(
                  FileColumns.pathIn(context, input.field(nameField)), Literal.of(firstEnding)));
      named.rankBy(Ranks.of(List.of(path), input.rank()));
      String target =
          "the files that %s names in %s"
              .formatted(
                  MainBeamException.quote(nameField), MainBeamException.quote(context.name()));
      return new Destination(
          Order.establish(context, named.toRows()), new OutputPaths.FromField(target), path);
    }
    if (lines <= 0) {
      String path = OutputNames.path(context, tab().name(), firstEnding);
      return new Destination(Order.establish(context, input), new OutputPaths.Single(path), null);
    }
    // Hop counts the header and the footer among a file's lines.
    long rowsInFile = Math.max(1, lines - (header ? 1 : 0) - (footer ? 1 : 0));
    Runs runs = new Runs(context, input, List.of());
    OutputNames.Series series =
        OutputNames.createSeries(OutputNames.path(context, tab().name(), stamp + "_"), ending);
    Expression path = OutputNames.numbered(series, runs.number(), rowsInFile);
    return new Destination(runs.toRows(), new OutputPaths.Numbered(series, true), path);
  }

  private TextContent content(BindContext context, List<Cell> cells, String charset) {
    Variables variables = context.variables();
    Dialect dialect =
        new Dialect(variables.resolveFully(separator), variables.resolveFully(enclosure));
    String lineEnd =
        lineFormat.isEmpty()
            ? "\n"
            : Settings.choose(
                "format", lineFormat, Map.of("DOS", "\r\n", "UNIX", "\n", "CR", "\r", "None", ""));
    Vector[] names =
        cells.stream().map(cell -> STRING.vectorOf(List.of(cell.name()))).toArray(Vector[]::new);
    ByteSink line = new ByteSink(0);
    new LineEncoder(dialect, quotings(cells, forcesEnclosure), lineEnd).encode(names, 0, line);
    String nameLine = new String(line.toArray(), UTF_8);
    String last = lastLine.isBlank() ? "" : variables.resolve(lastLine);
    List<LineEncoder.Quoting> quotings = quotings(cells, forcesEnclosure && !tab().pad());
    boolean writesEmpty = !namedByField && (!tab().needsRows() || !last.isEmpty());
    return new TextContent(
        () -> new LineEncoder(dialect, quotings, lineEnd),
        new TextContent.Frame(
            header ? nameLine : "",
            "",
            "",
            (footer ? nameLine : "") + last,
            writesEmpty ? last : null),
        charset,
        Packing.named(compression),
        OutputNames.ending(context, tab().extension()),
        tab().append(),
        lineEnd);
  }

  private List<LineEncoder.Quoting> quotings(List<Cell> cells, boolean forced) {
    LineEncoder.Quoting usual =
        enclosesOnlyIfForced ? LineEncoder.Quoting.NEVER : LineEncoder.Quoting.IF_NEEDED;
    return cells.stream()
        .map(cell -> forced && cell.isString() ? LineEncoder.Quoting.ALWAYS : usual)
        .toList();
  }
}
