package io.mainbeam.connector.gcp;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.expr.Ranks;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** Hop's "Beam Bigtable input": a row for each key, in their order. */
@Summary(
    name = "Beam Bigtable input",
    note = "It reads each column's latest cell, from whichever family has it.")
record BeamBigtableInput(
    @JsonProperty("project_id") String project,
    @JsonProperty("instance_id") String instance,
    @JsonProperty("table_id") String table,
    @JsonProperty("key_field") String keyField,
    @JsonProperty("columns/column") List<Wanted> columns)
    implements Transform {
  record Wanted(
      String qualifier,
      @JsonProperty("target_type") String type,
      @JsonProperty("target_field_name") String name) {}

  @Override
  public Outputs bind(BindContext context) {
    String key = context.variables().resolveFully(keyField);
    Stream<Messages.Raw> cells =
        columns.stream()
            .map(column ->
                new Messages.Raw(
                    column.name().isEmpty() ? column.qualifier() : column.name(),
                    cell ->
                        BigtableCells.read(
                            cell,
                            requireNonNullElse(ValueType.named(column.type()), STRING),
                            context.conventions())));
    BigtableSource source =
        new BigtableSource(
            BigtableTable.of(context, project, instance, table),
            !key.isEmpty(),
            columns.stream().map(Wanted::qualifier).toList());
    Rows rows =
        Messages.read(
            context,
            source,
            Stream.concat(key.isEmpty() ? Stream.empty() : Stream.of(Messages.Raw.text(key)), cells)
                .toList(),
            errorCode());
    Projection byKey = new Projection(context, rows);
    if (!key.isEmpty()) {
      byKey.rankBy(Ranks.of(List.of(rows.fields().get(0).column())));
    }
    return byKey.toRows();
  }
}
