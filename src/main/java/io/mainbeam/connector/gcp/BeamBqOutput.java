package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Hop's "Beam BigQuery output": all fields, as columns of the same names. */
@Summary(
    name = "Beam BigQuery output",
    note = "A Timestamp keeps microseconds. On a stream it can only append.")
record BeamBqOutput(
    @JsonProperty("project_id") String project,
    @JsonProperty("dataset_id") String dataset,
    @JsonProperty("table_id") String table,
    @JsonProperty("create_if_needed") boolean creates,
    @JsonProperty("truncate_table") boolean truncates,
    @JsonProperty("fail_if_not_empty") boolean needsEmpty)
    implements Transform {
  /** BigQuery's flexible column names, without its reserved prefixes. */
  private static final Pattern COLUMN_NAME =
      Pattern.compile(
          "(?i)(?!_table_|_file_|_partition|_row_timestamp|__root__|_colidentifier)"
              + "[\\p{L}\\p{N}\\p{Pc}\\p{Pd}\\p{M}&%=+:'<>#|\\s]{1,300}");

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : input.fields()) {
      if (field.name().equals(BigQueryTable.RESERVED_COLUMN) || !names.add(field.name())) {
        throw new MainBeamException(
                BAD_SETTING,
                "the field %s cannot be written, as %s"
                    .formatted(
                        MainBeamException.quote(field.name()),
                        names.contains(field.name())
                            ? "BigQuery ignores the case of names"
                            : "Beam's client keeps that name for itself"))
            .withFix("rename it");
      }
      if (!COLUMN_NAME.matcher(field.name()).matches()) {
        throw new MainBeamException(
                BAD_SETTING,
                "a BigQuery column cannot be called " + MainBeamException.quote(field.name()))
            .withFix(
                "rename the field: up to 300 letters, digits, spaces and _ - & % = + : ' < > # |,"
                    + " with no reserved prefix such as _TABLE_");
      }
    }
    if (truncates && input.node().isUnbounded()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "it replaces the table's rows once all have arrived, but its input never ends")
          .withFix("turn truncating off");
    }
    BigQuerySink sink =
        new BigQuerySink(
            BigQueryTable.of(context, project, dataset, table),
            input.fields().stream().map(Field::name).toList(),
            input.fields().stream().map(Field::type).toList(),
            context.conventions().zone().toZoneId(),
            creates,
            truncates,
            needsEmpty);
    return Messages.write(
        context, input, sink, input.fields().stream().<Expression>map(Field::column).toList());
  }
}
