package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.base.Splitter;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import java.io.Serializable;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table or a sequence, as the user names it. An empty schema is the connection's. */
record TableName(String schema, String table) implements Serializable {
  static TableName of(BindContext context, Database database, String schema, String table) {
    String name = context.variables().resolveFully(table).strip();
    if (name.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it names no table").withFix("choose one");
    }
    return inSchema(context, database, schema).with(name);
  }

  /** Stands for the tables of a schema, until {@link #with} names one. */
  static TableName inSchema(BindContext context, Database database, String schema) {
    String name = context.variables().resolveFully(schema).strip();
    return new TableName(name.isEmpty() ? database.naming().preferredSchema() : name, "");
  }

  TableName with(String other) {
    return new TableName(schema, other);
  }

  @JsonIgnore
  boolean isNamed() {
    return !table.isEmpty();
  }

  /** The schema and the table as the database spells them. The table need not exist. */
  TableName resolve(Link link) throws SQLException {
    Dialect dialect = link.dialect();
    String storedSchema =
        dialect == Dialect.POSTGRESQL
            ? link.queryText(
                "SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE"
                    + " c.oid = to_regclass(?)",
                toSql(link))
            : null;
    if (storedSchema == null && !schema.isEmpty()) {
      storedSchema =
          link.database()
              .naming()
              .stored(schema.substring(schema.indexOf('.') + 1), link.connection().getMetaData());
    } else if (storedSchema == null) {
      // jTDS predates getSchema.
      storedSchema =
          dialect.isMySql()
              ? link.queryText("SELECT DATABASE()")
              : dialect.isSqlServer()
                  ? link.queryText("SELECT SCHEMA_NAME()")
                  : dialect == Dialect.SQLITE ? "main" : link.connection().getSchema();
    }
    return new TableName(requireNonNullElse(storedSchema, ""), resolveTable(link));
  }

  /** Text that is equal for all names of one table, such as {@code t} and {@code public.T}. */
  String resolveIdentity(Link link) throws SQLException {
    TableName stored = resolve(link);
    String identity = stored.schema + "." + stored.table;
    return link.dialect().hasOneWriter()
            || link.dialect().isSqlServer()
            || !link.connection().getMetaData().supportsMixedCaseQuotedIdentifiers()
        ? identity.toLowerCase(Locale.ROOT)
        : identity;
  }

  String toSql(Link link) throws SQLException {
    DatabaseMetaData metadata = link.connection().getMetaData();
    Naming naming = link.database().naming();
    StringBuilder sql = new StringBuilder();
    // The schema may start with a catalog.
    for (String part : Splitter.on('.').limit(2).omitEmptyStrings().split(schema)) {
      sql.append(link.quote(naming.stored(part, metadata))).append('.');
    }
    return sql.append(link.quote(resolveTable(link))).toString();
  }

  private String resolveTable(Link link) throws SQLException {
    DatabaseMetaData metadata = link.connection().getMetaData();
    Naming naming = link.database().naming();
    String stored = naming.stored(table, metadata);
    String typed = naming.asTyped(table);
    boolean keepsCase =
        !stored.equals(typed) && !exists(stored, metadata) && exists(typed, metadata);
    return keepsCase ? typed : stored;
  }

  /** The tables that match a pattern of LIKE, in any schema. */
  static List<String> matching(String pattern, DatabaseMetaData metadata) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet tables = metadata.getTables(null, null, pattern, null)) {
      while (tables.next()) {
        if (!String.valueOf(tables.getString("TABLE_TYPE")).contains("INDEX")) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  @Override
  public String toString() {
    return MainBeamException.quote(schema.isEmpty() ? table : schema + "." + table);
  }

  private static boolean exists(String name, DatabaseMetaData metadata) throws SQLException {
    return matching(name, metadata).contains(name);
  }
}
