package io.mainbeam.connector.jdbc;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hop's "Insert / update": adds a row, or changes those that have its key. */
@Summary(
    name = "Insert / update",
    note = "Rows are applied in their order, in the transaction that commits when the job ends.")
record InsertUpdate(
    String connection,
    @Nullable KeyedTable lookup,
    @JsonProperty("update_bypassed") boolean onlyInserts)
    implements Transform {
  private record Upsert(
      KeyedTable.Match match,
      List<Assignment> inserted,
      List<Assignment> updated,
      boolean preservesKeys)
      implements KeyedChange {
    @Override
    public void verify(Link link) throws SQLException {
      match.verify(link, inserted);
    }

    @Override
    public @Nullable Object[] applyTo(RowStore store, Table table, List<Parameter> row)
        throws SQLException {
      List<Criterion> criteria = match.criteria(row);
      @Nullable Object[] stored = store.first(Assignment.columns(updated), criteria);
      if (stored == null) {
        store.insert(Assignment.values(inserted, row));
      } else if (Assignment.wouldChange(updated, stored, row, table)) {
        store.update(Assignment.values(updated, row), criteria);
      }
      return new Object[0];
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    KeyedTable keyed = KeyedTable.require(lookup);
    Database database = ConnectionEntry.find(context, connection);
    Changes changes = new Changes(context, database, Sequencing.await(context, context.input()));
    List<Assignment> inserted = keyed.assignments(changes);
    List<Assignment> updated =
        IntStream.range(0, inserted.size())
            .filter(place -> !onlyInserts && keyed.values().get(place).update())
            .mapToObj(inserted::get)
            .toList();
    Change change =
        new Upsert(
            keyed.match(context, database, changes), inserted, updated, keyed.writesAllKeys());
    return changes.apply(change, false, "ISU001").toOutputs();
  }
}
