package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a slowly changing dimension: it finds a row's version, and adds or changes versions as
 * needed.
 *
 * @param date the place of the moment at which the row holds
 */
record Dimension(
    TableName table,
    Layout layout,
    List<Assignment> keys,
    Map<Role, List<Assignment>> roles,
    int date,
    Starts starts,
    KeySource keySource)
    implements Change {
  /** The columns that every dimension has. */
  record Layout(
      String key,
      String version,
      String from,
      String to,
      boolean allowsNullStart,
      Instant first,
      Instant last)
      implements Serializable {
    Operator startsBy() {
      return allowsNullStart ? Operator.NULL_OR_AT_MOST : Operator.AT_MOST;
    }
  }

  /**
   * The places of the moments at which a key's first version starts, and at which a later one does.
   */
  record Starts(int first, int later) implements Serializable {}

  /**
   * What happens to a column. The first three have a field's value, and the others one of their
   * own.
   */
  enum Role {
    /** A change makes a new version: type 2. */
    VERSIONED,
    /** A change overwrites the version: type 1. */
    OVERWRITTEN,
    /** A change overwrites all versions. */
    PUNCHED,
    INSERTED_OR_UPDATED,
    INSERTED,
    UPDATED,
    IS_LAST
  }

  @Override
  public Kind kind() {
    return Kind.INCREMENTAL;
  }

  @Override
  public List<ValueType> outputs() {
    return List.of(keySource.type());
  }

  @Override
  public boolean isRehearsed() {
    return true;
  }

  @Override
  public void verify(Link link) throws SQLException {
    Table stored = link.table(table);
    stored.columns(List.of(layout.key(), layout.version(), layout.from(), layout.to()));
    stored.columns(Assignment.columns(keys));
    stored.columns(Assignment.columns(inRoles(Role.values())));
    stored.requireTransactions();
  }

  /** Adds the row that unknown keys are given. */
  @Override
  public void prepare(Link link) throws SQLException {
    Table stored = link.table(table);
    Parameter unknown = keySource.unknown();
    if (keySource.addsUnknown()
        && stored.first(List.of(), List.of(Criterion.of(layout.key(), Operator.EQUAL, unknown)))
            == null) {
      stored.insert(
          Map.of(layout.key(), unknown, layout.version(), Parameter.of(INTEGER, 1L)), null);
    }
  }

  @Override
  public @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException {
    if (row.get(date).value() == null) {
      throw new Refused("the row has no date to find its version by");
    }
    Table stored = link.table(table);
    List<Assignment> attributes = inRoles(Role.VERSIONED, Role.OVERWRITTEN, Role.PUNCHED);
    @Nullable Object[] found =
        stored.first(
            Stream.concat(
                    Assignment.columns(attributes).stream(),
                    Stream.of(layout.key(), layout.version()))
                .toList(),
            ofKey(
                row,
                Criterion.of(layout.from(), layout.startsBy(), row.get(date)),
                Criterion.of(layout.to(), Operator.ABOVE, row.get(date))));
    if (found == null) {
      return new @Nullable Object[] {insert(link, row, 1, row.get(starts.first()))};
    }
    Object key = keySource.fromStored(found[attributes.size()]);
    long version = found[attributes.size() + 1] instanceof Number number ? number.longValue() : 0;
    if (Assignment.wouldChange(inRoles(Role.VERSIONED), found, row, stored)) {
      Map<String, Parameter> closed = stamps(now(), Role.INSERTED_OR_UPDATED, Role.UPDATED);
      closed.putAll(stamps(Parameter.of(BOOLEAN, false), Role.IS_LAST));
      closed.put(
          layout.to(),
          row.get(starts.later()).value() == null ? row.get(date) : row.get(starts.later()));
      stored.update(closed, ofVersion(key));
      key = insert(link, row, version + 1, row.get(starts.later()));
    } else if (Assignment.wouldChange(attributes, found, row, stored)) {
      Map<String, Parameter> changed = Assignment.values(attributes, row);
      changed.putAll(stamps(row.get(date), Role.INSERTED_OR_UPDATED, Role.UPDATED));
      stored.update(changed, ofVersion(key));
    }
    List<Assignment> punched = inRoles(Role.PUNCHED);
    if (Assignment.wouldChange(
        punched,
        Arrays.copyOfRange(found, attributes.size() - punched.size(), attributes.size()),
        row,
        stored)) {
      Map<String, Parameter> changed = Assignment.values(punched, row);
      changed.putAll(stamps(now(), Role.INSERTED_OR_UPDATED, Role.UPDATED));
      stored.update(changed, ofKey(row));
    }
    return new @Nullable Object[] {key};
  }

  private @Nullable Object insert(Link link, List<Parameter> row, long version, Parameter start)
      throws SQLException {
    if (!link.database().isLive()) {
      return null;
    }
    Table stored = link.table(table);
    Map<String, Parameter> values = Assignment.values(keys, row);
    values.putAll(Assignment.values(inRoles(Role.VERSIONED, Role.OVERWRITTEN, Role.PUNCHED), row));
    values.putAll(stamps(now(), Role.INSERTED_OR_UPDATED, Role.INSERTED));
    values.putAll(stamps(Parameter.of(BOOLEAN, true), Role.IS_LAST));
    values.put(layout.version(), Parameter.of(INTEGER, version));
    values.put(layout.from(), start);
    values.put(layout.to(), Parameter.of(DATE, layout.last()));
    SqlColumn column = stored.column(layout.key());
    if (keySource.method() == KeySource.Method.AUTOINC) {
      return stored.insert(values, column);
    }
    Object key = keySource.next(link, stored, column, row);
    values.put(layout.key(), Parameter.of(keySource.type(), key));
    stored.insert(values, null);
    return key;
  }

  private List<Assignment> inRoles(Role... wanted) {
    return Stream.of(wanted).flatMap(role -> roles.getOrDefault(role, List.of()).stream()).toList();
  }

  private Map<String, Parameter> stamps(Parameter value, Role... wanted) {
    Map<String, Parameter> values = new LinkedHashMap<>();
    inRoles(wanted).forEach(stamp -> values.put(stamp.column(), value));
    return values;
  }

  private List<Criterion> ofKey(List<Parameter> row, Criterion... further) {
    return Stream.concat(
            keys.stream()
                .map(key ->
                    Criterion.of(key.column(), Operator.EQUAL_OR_BOTH_NULL, row.get(key.place()))),
            Stream.of(further))
        .toList();
  }

  private List<Criterion> ofVersion(@Nullable Object key) {
    return List.of(Criterion.of(layout.key(), Operator.EQUAL, Parameter.of(keySource.type(), key)));
  }

  private static Parameter now() {
    return Parameter.of(DATE, Instant.ofEpochMilli(System.currentTimeMillis()));
  }
}
