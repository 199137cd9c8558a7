package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table, keys and values that Insert / update, Update, Delete and Database lookup save alike.
 */
record KeyedTable(
    String schema,
    String table,
    @JsonProperty("key") List<Key> keys,
    @JsonProperty("value") List<Value> values) {
  record Key(
      @JsonProperty("field") String column,
      String condition,
      @JsonProperty("name") String field,
      @JsonProperty("name2") String secondField) {
    Operator operator() {
      return Operator.named(condition);
    }

    List<String> fields() {
      return List.of(field, secondField).subList(0, operator().valueCount());
    }
  }

  record Value(
      @JsonProperty("name") String column, @JsonProperty("rename") String field, boolean update) {
    String sourceField() {
      return field.isEmpty() ? column : field;
    }
  }

  /** Finds the stored rows that a row of the stream means. */
  record Match(TableName table, List<Part> parts) implements Serializable {
    record Part(String column, Operator operator, List<Integer> places) implements Serializable {}

    List<Criterion> criteria(List<Parameter> row) {
      return parts.stream()
          .map(part ->
              new Criterion(
                  part.column(), part.operator(), part.places().stream().map(row::get).toList()))
          .toList();
    }

    void verify(Link link, List<Assignment> written) throws SQLException {
      link.table(table).columns(parts.stream().map(Part::column).toList());
      link.table(table).columns(Assignment.columns(written));
      link.table(table).requireTransactions();
    }
  }

  static KeyedTable require(@Nullable KeyedTable lookup) {
    if (lookup == null || lookup.keys().isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "there is no key to find rows by")
          .withFix("pair a column of the table with a field");
    }
    return lookup;
  }

  Match match(BindContext context, Database database, Changes changes) {
    return new Match(
        TableName.of(context, database, schema, table),
        keys.stream()
            .map(key ->
                new Match.Part(
                    key.column(),
                    key.operator(),
                    key.fields().stream().map(changes::place).toList()))
            .toList());
  }

  List<Assignment> assignments(Changes changes) {
    Assignment.requireDistinct(values.stream().map(Value::column).toList());
    return values.stream()
        .map(value -> new Assignment(value.column(), changes.place(value.sourceField())))
        .toList();
  }

  /** Whether no key column is set from another field than the one that it is compared with. */
  boolean preservesKeys() {
    return keys.stream()
        .allMatch(key ->
            findValues(key).allMatch(value -> value.sourceField().equalsIgnoreCase(key.field())));
  }

  /** Whether an inserted row gets the key that was not found. */
  boolean writesAllKeys() {
    return preservesKeys() && keys.stream().allMatch(key -> findValues(key).findAny().isPresent());
  }

  private Stream<Value> findValues(Key key) {
    return values.stream().filter(value -> value.column().equalsIgnoreCase(key.column()));
  }
}
