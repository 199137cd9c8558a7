package io.mainbeam.launch;

import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The database cases, on the databases that need no server. */
class DatabaseCaseTest {
  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> h2() throws IOException {
    return DatabaseCases.on("H2", "Local", CaseTest.TINY, folder);
  }

  @TestFactory
  List<DynamicTest> h2OnDirect() throws IOException {
    return DatabaseCases.on("H2", "Direct", Tuning.DEFAULT, folder);
  }

  @TestFactory
  List<DynamicTest> sqlite() throws IOException {
    return DatabaseCases.on("SQLITE", "Local", CaseTest.TINY_WITH_RULES, folder);
  }

  @TestFactory
  List<DynamicTest> duckDb() throws IOException {
    return DatabaseCases.on("DuckDB", "Local", Tuning.DEFAULT, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"H2"})
  void batchesGiveTheResultOfSingleRows(String type) throws IOException, SQLException {
    KeyedWrites.assertBatchesMatchRows(type, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"H2", "SQLITE", "DuckDB"})
  void transformsShareTheTransactionsConnection(String type) throws IOException, SQLException {
    KeyedWrites.assertLookupInterleavesWithQuery(type, folder);
  }
}
