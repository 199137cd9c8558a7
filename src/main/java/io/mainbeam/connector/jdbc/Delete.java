package io.mainbeam.connector.jdbc;

import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hop's "Delete": removes the stored rows that have a row's key. */
@Summary(name = "Delete", note = "It runs in the transaction that commits when the job ends.")
record Delete(String connection, @Nullable KeyedTable lookup) implements Transform {
  private record Removal(KeyedTable.Match match) implements KeyedChange {
    @Override
    public boolean preservesKeys() {
      return true;
    }

    @Override
    public void verify(Link link) throws SQLException {
      match.verify(link, List.of());
    }

    @Override
    public @Nullable Object[] applyTo(RowStore store, Table table, List<Parameter> row)
        throws SQLException {
      store.delete(match.criteria(row));
      return new Object[0];
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    KeyedTable keyed = KeyedTable.require(lookup);
    Database database = ConnectionEntry.find(context, connection);
    Changes changes = new Changes(context, database, Sequencing.await(context, context.input()));
    return changes
        .apply(new Removal(keyed.match(context, database, changes)), false, "DEL001")
        .toOutputs();
  }
}
