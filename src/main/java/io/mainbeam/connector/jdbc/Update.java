package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.BOOLEAN;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hop's "Update": changes the stored rows that have a row's key. */
@Summary(
    name = "Update",
    note = "Rows are applied in their order, in the transaction that commits when the job ends.")
record Update(
    String connection,
    @Nullable KeyedTable lookup,
    @JsonProperty("error_ignored") boolean allowsMisses,
    @JsonProperty("ignore_flag_field") String flagField,
    @JsonProperty("skip_lookup") boolean skipsLookup)
    implements Transform {
  private record Overwrite(
      KeyedTable.Match match,
      List<Assignment> updated,
      boolean skipsLookup,
      boolean allowsMisses,
      boolean isRehearsed,
      boolean preservesKeys)
      implements KeyedChange {
    @Override
    public List<ValueType> outputs() {
      return List.of(BOOLEAN);
    }

    @Override
    public void verify(Link link) throws SQLException {
      match.verify(link, updated);
    }

    @Override
    public @Nullable Object[] applyTo(RowStore store, Table table, List<Parameter> row)
        throws SQLException {
      List<Criterion> criteria = match.criteria(row);
      @Nullable Object[] stored =
          skipsLookup ? null : store.first(Assignment.columns(updated), criteria);
      boolean isFound = skipsLookup || stored != null;
      if (!isFound && !allowsMisses) {
        throw new Refused(
            "no row has the key "
                + criteria.stream().flatMap(criterion -> criterion.values().stream()).toList());
      }
      if (stored == null ? skipsLookup : Assignment.wouldChange(updated, stored, row, table)) {
        store.update(Assignment.values(updated, row), criteria);
      }
      return new Object[] {isFound};
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    KeyedTable keyed = KeyedTable.require(lookup);
    Database database = ConnectionEntry.find(context, connection);
    Changes changes = new Changes(context, database, Sequencing.await(context, context.input()));
    Change change =
        new Overwrite(
            keyed.match(context, database, changes),
            keyed.assignments(changes),
            skipsLookup,
            allowsMisses,
            !flagField.isEmpty() || context.hasErrorHop(),
            keyed.preservesKeys());
    Changes.Applied applied = changes.apply(change, false, "UPD001");
    Projection row = new Projection(context, applied.rows());
    if (!flagField.isEmpty()) {
      row.add(
          flagField, new Operand(applied.outputs().get(0), context.conventions().format(BOOLEAN)));
    }
    return applied.toOutputs(row.toRows());
  }
}
