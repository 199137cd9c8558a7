package io.mainbeam.connector.avro;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.FileColumns;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Avro file input": the records of the file that each row names. */
@Summary(
    name = "Avro file input",
    note = "A record is a field of type JSON. Large files are read in parallel.")
record AvroFileInput(
    @JsonProperty("output_field") String recordField,
    @JsonProperty("data_filename_field") String fileField,
    @JsonProperty("rows_limit") String limit)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<Column> cells =
        AvroFormat.TYPES.stream().map(type -> context.newColumn(recordField, type)).toList();
    Column record = cells.get(AvroFormat.JSON);
    Expression path =
        FileColumns.pathIn(context, input.field(context.variables().resolve(fileField)));
    FileRows rows =
        FileRows.named(context, input, path, true, new AvroFormat(context.files()), cells, null);
    rows.limit(WholeNumbers.readOr(0, "rows_limit", limit, context.variables()));
    rows.project(row ->
        ExtraFields.add(context, row, Require.name("the output field", recordField), record, -1));
    return rows.rows();
  }
}
