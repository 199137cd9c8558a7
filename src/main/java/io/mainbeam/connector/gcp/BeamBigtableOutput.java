package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.List;

/** Hop's "Beam Bigtable output": a cell for each value that is not null. */
@Summary(
    name = "Beam Bigtable output",
    note = "A null leaves its cell as it was. Rows with the same key are written in no set order.")
record BeamBigtableOutput(
    @JsonProperty("project_id") String project,
    @JsonProperty("instance_id") String instance,
    @JsonProperty("table_id") String table,
    @JsonProperty("key_field") String keyField,
    @JsonProperty("columns/column") List<Target> columns)
    implements Transform {
  private static final int LONGEST_KEY = 4096;

  record Target(String qualifier, String family, @JsonProperty("source_field") String field) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    List<Expression> values =
        new ArrayList<>(
            List.of(
                Messages.nonEmpty(
                    input.field(Messages.required(context, "a key field", keyField)),
                    "a Bigtable key",
                    LONGEST_KEY)));
    List<BigtableSink.Place> places = new ArrayList<>();
    Expression hasNoCell = Literal.TRUE;
    for (Target column : columns) {
      Field field =
          input.field(Messages.required(context, "a field for each column", column.field()));
      places.add(
          new BigtableSink.Place(
              Messages.required(context, "a family for each column", column.family()),
              context.variables().resolveFully(column.qualifier())));
      values.add(BigtableCells.write(field, context.conventions()));
      hasNoCell = new If(Nulls.isNull(field.column()), hasNoCell, Literal.FALSE);
    }
    if (places.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it lists no columns")
          .withFix("list the fields to write");
    }
    // Bigtable has no row without a cell, and refuses to write one.
    return Messages.write(
        context,
        context.filter(input, Logic.not(hasNoCell)),
        new BigtableSink(BigtableTable.of(context, project, instance, table), places),
        values);
  }
}
