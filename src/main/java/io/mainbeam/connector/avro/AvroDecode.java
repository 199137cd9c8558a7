package io.mainbeam.connector.avro;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.Optional;

/** Hop's "Avro decode": fields from a record. As in Hop, a row without a record is dropped. */
@Summary(
    name = "Avro decode",
    note =
        "Reads the JSON field that stands for a record. Dates, decimals and timestamps keep their"
            + " meaning.")
record AvroDecode(
    @JsonProperty("source_field") String recordField,
    @JsonProperty("ignore_missing") boolean ignoresMissing,
    @JsonProperty("fields/field") List<TargetField> listed)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Field record = context.input().field(context.variables().resolve(recordField));
    if (record.type() != ValueType.JSON) {
      throw new MainBeamException(
              TYPE_MISMATCH,
              "%s is of type %s, and holds no Avro record"
                  .formatted(MainBeamException.quote(record.name()), record.type()))
          .withFix("name the field that an Avro input makes");
    }
    List<TargetField.Bound> fields = listed.stream().map(field -> field.bind(context)).toList();
    List<Column> columns = TargetField.columns(context, fields);
    // The error hop names the field that holds the JSON.
    Optional<List<Column>> cells =
        context.hasErrorHop()
            ? Optional.empty()
            : FileRows.cellsBeside(context.input(), record.column(), AvroFormat.class);
    List<Expression> arguments =
        cells
            .<List<Expression>>map(
                all -> List.of(all.get(AvroFormat.STORED), all.get(AvroFormat.SCHEMA)))
            .orElse(List.of(record.column()));
    Members members =
        new Members(
            fields,
            listed.stream().map(field -> field.sourceType().equalsIgnoreCase("String")).toList(),
            ignoresMissing,
            cells.isPresent());
    return TargetField.addAll(
        context,
        Expanded.rejecting(context, context.input(), members, arguments, columns, errorCode())
            .rows(),
        fields,
        columns);
  }
}
