package io.mainbeam.connector.parquet;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.FileContent;
import io.mainbeam.connector.file.NamedFileSink;
import io.mainbeam.connector.file.OutputNames;
import io.mainbeam.connector.file.OutputPaths;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Hop's "Parquet file output": files with the names that Hop's local engine gives, in the rows'
 * order.
 */
@Summary(
    name = "Parquet file output",
    note =
        "Workers write row groups, which the last step joins. The codecs are Snappy, gzip and"
            + " Zstandard.")
record ParquetOutput(
    @JsonProperty("filename_base") String base,
    @JsonProperty("filename_ext") String extension,
    @JsonProperty("filename_include_date") boolean addsDate,
    @JsonProperty("filename_include_time") boolean addsTime,
    @JsonProperty("filename_include_datetime") boolean addsMaskedTime,
    @JsonProperty("filename_datetime_format") String timeMask,
    @JsonProperty("filename_include_copy") boolean addsCopyNumber,
    @JsonProperty("filename_include_split") boolean numbersFiles,
    @JsonProperty("filename_split_size") String rowsInFile,
    @JsonProperty("filename_compression_before_extension") boolean codecFirst,
    @JsonProperty("compression_codec") String codecName,
    @JsonProperty("row_group_size") String groupSize,
    @JsonProperty("fields/field") List<TargetField> listed)
    implements Transform {
  private static final long USUAL_GROUP_BYTES = 32 << 20;
  private static final long LEAST_GROUP_BYTES = 1 << 20;

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<Field> fields =
        Require.some(
            "fields",
            listed.isEmpty()
                ? input.fields()
                : listed.stream().map(field -> input.field(field.source())).toList());
    List<String> names =
        listed.isEmpty()
            ? fields.stream().map(Field::name).toList()
            : listed.stream().map(field -> field.bind(context).name()).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new MainBeamException(
              BAD_SETTING,
              "two columns have the same name among " + MainBeamException.quoteAll(names))
          .withFix("rename one");
    }
    Codec codec =
        codecName.isEmpty()
            ? Codec.UNCOMPRESSED
            : Settings.choose("compression_codec", codecName, Codec.class);
    String start = OutputNames.path(context, base, stamp(context));
    String dotted = OutputNames.ending(context, extension.isEmpty() ? "parquet" : extension);
    String ending = codecFirst ? codec.ending() + dotted : dotted + codec.ending();
    OutputNames.Series series =
        index -> start + String.format(Locale.ROOT, "-%04d", index + 1) + ending;
    long splitRows =
        numbersFiles
            ? WholeNumbers.readOr(0, "filename_split_size", rowsInFile, context.variables())
            : 0;

    Runs runs = new Runs(context, input, List.of());
    Column number = runs.number();
    Projection row =
        new Projection(context, splitRows > 0 ? runs.toRows() : Order.establish(context, input));
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      columns.add(
          row.compute(
              field.name(),
              field.type() == BIG_NUMBER
                  ? field.operand().as(STRING)
                  : field.operand().comparable()));
    }
    if (splitRows > 0) {
      columns.add(row.compute("file", OutputNames.numbered(series, number, splitRows)));
    }
    long groupBytes = WholeNumbers.readOr(0, "row_group_size", groupSize, context.variables());
    FileContent content =
        new ParquetContent(
            names,
            fields.stream().map(Field::type).toList(),
            codec,
            groupBytes < LEAST_GROUP_BYTES
                ? USUAL_GROUP_BYTES
                : Math.min(groupBytes, USUAL_GROUP_BYTES));
    Sink sink =
        new NamedFileSink(
            context.files(),
            "parquet",
            numbersFiles
                ? new OutputPaths.Numbered(series, splitRows > 0)
                : new OutputPaths.Single(start + ending),
            content);
    return new Outputs.Written(
        new PlanNode.Write(
            context.newLabel(), row.toRows().node(), List.copyOf(columns), sink, true),
        input);
  }

  private String stamp(BindContext context) {
    String mask =
        (addsDate ? "-yyyyMMdd" : "")
            + (addsTime ? "-HHmmss" : "")
            + (addsMaskedTime ? "-" + context.variables().resolveFully(timeMask) : "");
    return OutputNames.stamp(context, mask, false, false, false, false)
        + (addsCopyNumber ? "-00" : "");
  }
}
