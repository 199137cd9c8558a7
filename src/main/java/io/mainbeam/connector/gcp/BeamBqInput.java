package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;

/** Hop's "Beam BigQuery input": a table, or the result of a query. */
@Summary(
    name = "Beam BigQuery input",
    note = "A nested or repeated column is read as JSON text. The rows have no order.")
record BeamBqInput(
    @JsonProperty("project_id") String project,
    @JsonProperty("dataset_id") String dataset,
    @JsonProperty("table_id") String table,
    String query,
    @JsonProperty("fields/field") List<Wanted> fields)
    implements Transform {
  record Wanted(String name, @JsonProperty("new_name") String newName, String type) {}

  @Override
  public Outputs bind(BindContext context) {
    if (fields.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it lists no fields")
          .withFix("list the columns to read");
    }
    String sql = context.variables().resolveFully(query).strip();
    BigQueryTable named =
        sql.isEmpty()
            ? BigQueryTable.of(context, project, dataset, table)
            : new BigQueryTable(context.variables().resolveFully(project).strip(), "", "");
    return Messages.read(
        context,
        new BigQuerySource(named, sql, fields.stream().map(Wanted::name).toList()),
        fields.stream()
            .map(field ->
                new Messages.Raw(
                    field.newName().isEmpty() ? field.name() : field.newName(),
                    bytes ->
                        BigQueryValues.read(
                            Messages.text(bytes),
                            requireNonNullElse(ValueType.named(field.type()), STRING),
                            context.conventions())))
            .toList(),
        errorCode());
  }
}
