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

/** The database cases on real servers. Run it under {@code scripts/databases run}. */
class DatabaseCaseIT {
  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> postgresql() throws IOException {
    return DatabaseCases.on("POSTGRESQL", "Local", CaseTest.TINY_WITH_RULES, folder);
  }

  @TestFactory
  List<DynamicTest> mariadb() throws IOException {
    return DatabaseCases.on("MARIADB", "Local", CaseTest.TINY_WITH_RULES, folder);
  }

  @TestFactory
  List<DynamicTest> mysql() throws IOException {
    return DatabaseCases.on("MYSQL", "Local", Tuning.DEFAULT, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void batchesGiveTheResultOfSingleRows(String type) throws IOException, SQLException {
    KeyedWrites.assertBatchesMatchRows(type, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POSTGRESQL", "MARIADB", "MYSQL"})
  void transformsShareTheTransactionsConnection(String type) throws IOException, SQLException {
    KeyedWrites.assertLookupInterleavesWithQuery(type, folder);
  }
}
