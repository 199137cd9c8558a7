package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;

import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TableSchema;
import io.mainbeam.beam.BeamSink;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.CreateDisposition;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.WriteDisposition;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryInsertError;
import org.apache.beam.sdk.io.gcp.bigquery.InsertRetryPolicy;
import org.apache.beam.sdk.io.gcp.bigquery.TableRowJsonCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** Loads a batch from files, in one step. A stream's rows are inserted as they come. */
record BigQuerySink(
    BigQueryTable table,
    List<String> names,
    List<ValueType> types,
    ZoneId zone,
    boolean creates,
    boolean truncates,
    boolean needsEmpty)
    implements BeamSink<TableRow> {
  @Override
  public String target() {
    return "BigQuery " + table;
  }

  @Override
  public boolean replacesRows(boolean hasNewRows) {
    return truncates;
  }

  @Override
  public Coder<TableRow> coder() {
    return TableRowJsonCoder.of();
  }

  @Override
  public TableRow encode(Vector[] columns, int row) {
    TableRow values = new TableRow();
    for (int place = 0; place < columns.length; place++) {
      if (!columns[place].isNull(row)) {
        values.set(
            names.get(place),
            BigQueryValues.write(
                types.get(place), types.get(place).read(columns[place], row), zone));
      }
    }
    return values;
  }

  @Override
  public void write(PCollection<TableRow> rows, String name, Consumer<String> listener) {
    BigQueryIO.Write<TableRow> write =
        BigQueryIO.writeTableRows()
            .to(table.reference())
            .withSchema(
                new TableSchema()
                    .setFields(
                        IntStream.range(0, names.size())
                            .mapToObj(place ->
                                new TableFieldSchema()
                                    .setName(names.get(place))
                                    .setType(BigQueryValues.columnType(types.get(place))))
                            .toList()))
            .withCreateDisposition(
                creates ? CreateDisposition.CREATE_IF_NEEDED : CreateDisposition.CREATE_NEVER)
            .withWriteDisposition(
                truncates
                    ? WriteDisposition.WRITE_TRUNCATE
                    : needsEmpty ? WriteDisposition.WRITE_EMPTY : WriteDisposition.WRITE_APPEND);
    write = BigQueryTable.standIn().map(write::withTestServices).orElse(write);
    if (!table.project().isEmpty()) {
      Projects.useIfNone(rows.getPipeline().getOptions(), table.project());
    }
    if (rows.isBounded() == PCollection.IsBounded.BOUNDED) {
      BigQueryTable.requireBucket(rows.getPipeline().getOptions());
      rows.apply(name, write);
    } else {
      // Beam would try a bad row again for ever, or else drop it.
      rows.apply(
              name,
              write
                  .withFailedInsertRetryPolicy(InsertRetryPolicy.retryTransientErrors())
                  .withExtendedErrorInfo())
          .getFailedInsertsWithErr()
          .apply(name + " refusals", ParDo.of(new FailFn()));
    }
  }

  private static final class FailFn extends DoFn<BigQueryInsertError, Void> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    @SuppressWarnings("DoNotCallSuggester") // Beam calls it.
    public void process(ProcessContext context) {
      throw new MainBeamException(
              BAD_VALUE,
              "BigQuery refused a row for %s: %s"
                  .formatted(
                      context.element().getTable().getTableId(),
                      context.element().getError().getErrors()))
          .withFix("make the fields fit the table's columns");
    }
  }
}
