package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.Collected;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB writes the file, and its JSON is the reference. */
class NestedCursorTest {
  private static final List<String> SOURCES =
      List.of("list", "lists", "map", "structs", "s", "s.b", "days");
  private static final String QUERY =
      """
      SELECT if(i % 7 = 0, NULL, [if(x % 3 = 0, NULL, x + i) FOR x IN range(i % 5)]) AS list,
        [if(x = 2, NULL, range(x)) FOR x IN range(i % 4)] AS lists,
        if(i % 3 = 0, MAP {}, MAP {i: ['é"' || i % 9], -1: NULL}) AS map,
        [if(x = 1, NULL, {'n': x + 0.5::DOUBLE, 'b': [x = 0]}) FOR x IN range(i % 4)] AS structs,
        if(i % 2 = 0, NULL, {'a': i, 'b': range(i % 3)}) AS s,
        [DATE '1500-03-01' + i::INT] AS days
      FROM range(3000) AS t(i)\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"V1", "V2"})
  void readsCollectionsAsJson(String version, @TempDir Path directory) throws SQLException {
    Path file = directory.resolve("nested.parquet");
    List<List<@Nullable Object>> expected = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute(
          "COPY (%s) TO '%s' (PARQUET_VERSION %s, ROW_GROUP_SIZE 2048)"
              .formatted(QUERY, file, version));
      String columns =
          SOURCES.stream()
              .map(name -> "to_json(" + name + ")::VARCHAR")
              .collect(Collectors.joining(", "));
      try (ResultSet rows =
          statement.executeQuery("SELECT %s FROM '%s'".formatted(columns, file))) {
        while (rows.next()) {
          List<@Nullable Object> row = new ArrayList<>();
          for (int column = 1; column <= SOURCES.size(); column++) {
            row.add(rows.getString(column));
          }
          expected.add(row);
        }
      }
    }
    Format format = Conventions.ofThisJvm(name -> null).format(STRING);
    ParquetFormat parquet =
        new ParquetFormat(
            Collected.FILES,
            SOURCES.stream()
                .map(name -> new TargetField.Bound(name, name, STRING, format))
                .toList());
    assertThat(Collected.from(file, parquet, Collections.nCopies(SOURCES.size(), STRING), 1 << 20))
        .hasSize(3000)
        .containsExactlyElementsOf(expected);
  }
}
