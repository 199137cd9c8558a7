package io.mainbeam.connector.parquet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.ImmutableMap;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.MergedInputs;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.flow.RowCount;
import java.util.List;

/** Hop's "Parquet file input": the rows of the file that each row names. */
@Summary(
    name = "Parquet file input",
    note = "Split by row group; reads only the columns in use. Lists and maps are read as JSON.")
record ParquetInput(
    @JsonProperty("filename_field") String fileField,
    @JsonProperty("metadata_filename") String sampleFile,
    @JsonProperty("nulls_when_empty") boolean givesRowWhenEmpty,
    @JsonProperty("fields/field") List<TargetField> listed)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    List<TargetField> chosen =
        listed.isEmpty() && !sampleFile.isEmpty()
            ? ParquetFormat.fieldsOf(
                context.files(), FileList.of(context, sampleFile).found().get(0))
            : listed;
    List<TargetField.Bound> fields =
        Require.some("fields", chosen).stream().map(field -> field.bind(context)).toList();
    Field name = context.input().field(context.variables().resolve(fileField));
    Rows named =
        context.filter(context.input(), Logic.not(Nulls.isNull(name.operand().comparable())));
    List<Column> cells = TargetField.columns(context, fields);
    FileRows read =
        FileRows.named(
            context,
            named,
            FileColumns.pathIn(context, name),
            true,
            new ParquetFormat(context.files(), fields),
            cells,
            null);
    Rows rows = TargetField.addAll(context, read.rows(), fields, cells);
    return givesRowWhenEmpty
        ? MergedInputs.merge(
            context, ImmutableMap.of("read", rows, "nulls", RowCount.nullsIfEmpty(context, rows)))
        : rows;
  }
}
