package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TableSchema;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryUtils;
import org.apache.beam.sdk.io.gcp.testing.FakeBigQueryServices;
import org.apache.beam.sdk.io.gcp.testing.FakeDatasetService;
import org.apache.beam.sdk.io.gcp.testing.FakeJobService;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs against Beam's fakes, which have no wire protocol and no SQL. */
class BigQueryTest {
  private static final String TABLE =
      "<project_id>harbour-data</project_id><dataset_id>port</dataset_id><table_id>%s</table_id>";

  @TempDir Path folder;
  private final FakeDatasetService service = new FakeDatasetService();

  public static final class Fakes extends FakeBigQueryServices {
    private static final long serialVersionUID = 1;

    public Fakes() {
      withJobService(new FakeJobService()).withDatasetService(new FakeDatasetService());
    }
  }

  @BeforeEach
  void createDataset() throws IOException, InterruptedException {
    FakeDatasetService.setUp();
    service.createDataset("harbour-data", "port", "", "", null);
  }

  private void run(String text) throws IOException {
    run(new CaseFile(text, Files.createTempDirectory(folder, "job")), text);
  }

  private void run(CaseFile job, String text) throws IOException {
    new Launcher(job.request("Direct", Tuning.DEFAULT), line -> {})
        .withBeamOption("tempLocation", folder.toString())
        .withBeamOption("project", "another-project")
        .withBeamOption(
            "credentialFactoryClass",
            "org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory")
        .run();
    job.assertExpected(text);
  }

  /**
   * The fake exports values as it was given them, so this does what BigQuery does between a load
   * and an export.
   */
  private void storeAsTyped(String table) throws IOException, InterruptedException {
    TableSchema schema = service.getTable(named(table)).getSchema();
    List<TableRow> rows = service.getAllRows("harbour-data", "port", table);
    for (TableFieldSchema column : schema.getFields()) {
      rows.stream()
          .filter(row -> row.get(column.getName()) == null)
          .forEach(row -> row.set(column.getName(), null));
      rows.forEach(row ->
          row.computeIfPresent(
              column.getName(),
              (name, value) ->
                  switch (column.getType()) {
                    case "INTEGER" -> Long.valueOf((String) value);
                    case "BIGNUMERIC" ->
                        ByteBuffer.wrap(
                            new BigDecimal((String) value)
                                .setScale(38)
                                .unscaledValue()
                                .toByteArray());
                    case "TIMESTAMP" ->
                        ChronoUnit.MICROS.between(
                            Instant.EPOCH,
                            Instant.parse(((String) value).replace(" UTC", "Z").replace(' ', 'T')));
                    case "BYTES" -> ByteBuffer.wrap(Base64.getDecoder().decode((String) value));
                    default -> value;
                  }));
    }
  }

  private static TableReference named(String table) {
    return new TableReference().setProjectId("harbour-data").setDatasetId("port").setTableId(table);
  }

  @Test
  void everyTypeMakesARoundTripInTheTransformsProject() throws IOException, InterruptedException {
    run(
        EveryType.read()
            + "--- transform save: BeamBQOutput\n"
            + TABLE.formatted("every")
            + "<create_if_needed>Y</create_if_needed>\n");
    storeAsTyped("every");
    run(
        "--- transform load: BeamBQInput\n"
            + TABLE.formatted("every")
            + "<fields>"
            + EveryType.each("<field><name>%s</name><type>%s</type></field>")
            + "</fields>\n--- expect rows\n"
            + EveryType.LINES);
  }

  @Test
  void namesThatCannotBeWrittenAreRefused() {
    String save = "--- transform save: BeamBQOutput\n" + TABLE.formatted("names");
    assertThatThrownBy(() -> run("--- read in: f String\n" + save))
        .hasMessageContaining("keeps that name");
  }

  @Test
  void aStreamIsInserted() throws IOException, InterruptedException {
    run(
        "--- stream taps\n1 north 5\n2 south 6\n--- transform save: BeamBQOutput\n"
            + TABLE.formatted("taps")
            + "<create_if_needed>Y</create_if_needed>\n");
    assertThat(service.getAllRows("harbour-data", "port", "taps"))
        .extracting(row -> row.get("key"))
        .containsExactlyInAnyOrder("north", "south");
  }

  @Test
  void nestedValuesAreJsonAndAMissingColumnIsNamed() throws IOException, InterruptedException {

    TableFieldSchema stops =
        new TableFieldSchema()
            .setName("stops")
            .setType("RECORD")
            .setMode("REPEATED")
            .setFields(
                List.of(
                    new TableFieldSchema().setName("pier").setType("STRING"),
                    new TableFieldSchema().setName("minutes").setType("INTEGER")));
    TableSchema schema = new TableSchema().setFields(List.of(stops));
    GenericRecord stop =
        new GenericRecordBuilder(
                BigQueryUtils.toGenericAvroSchema(schema)
                    .getField("stops")
                    .schema()
                    .getElementType())
            .set("pier", "north")
            .set("minutes", 7L)
            .build();
    service.createTable(new Table().setTableReference(named("nested")).setSchema(schema));
    service.insertAll(named("nested"), List.of(new TableRow()), null);
    service.getAllRows("harbour-data", "port", "nested").get(0).set("stops", List.of(stop));
    String read =
        "--- transform load: BeamBQInput\n"
            + TABLE.formatted("nested")
            + "<fields><field><name>%s</name><new_name>json</new_name><type>String</type></field></fields>\n";

    run(
        read.formatted("Stops")
            + "--- expect rows\n\"[{\"\"pier\"\":\"\"north\"\",\"\"minutes\"\":7}]\"\n");
    assertThatThrownBy(() -> run(read.formatted("legs") + "--- expect rows\n"))
        .hasMessageContainingAll("no column \"legs\"", "\"stops\"");
  }

  @Test
  void flexibleColumnNamesAreWritten() throws IOException, InterruptedException {
    run(
        "--- read in: 2nd-größe# String\nx\n--- transform save: BeamBQOutput\n"
            + TABLE.formatted("flexible")
            + "<create_if_needed>Y</create_if_needed>\n");

    assertThat(service.getAllRows("harbour-data", "port", "flexible"))
        .containsExactly(new TableRow().set("2nd-größe#", "x"));
  }

  @Test
  void rowsPassThroughADatabaseTransactionBetweenTwoTables()
      throws IOException, InterruptedException, SQLException {
    run(
        "--- read in: id String\na\n--- transform save: BeamBQOutput\n"
            + TABLE.formatted("source")
            + "<create_if_needed>Y</create_if_needed>\n");
    TestDatabase database = TestDatabase.create("H2", folder);
    database.execute("CREATE TABLE t (id VARCHAR(9), name VARCHAR(9))");
    String text =
        """
        --- transform once: ExecSql
        <connection>db</connection><sql>INSERT INTO t VALUES ('a', 'Ann')</sql>
        --- transform in: BeamBQInput
        %s<fields><field><name>id</name><type>String</type></field></fields>
        --- transform find: DBLookup
        <connection>db</connection>
        <lookup><table>t</table><key><field>id</field><name>id</name></key><value><name>name</name></value></lookup>
        --- transform save: BeamBQOutput
        %s<create_if_needed>Y</create_if_needed>
        --- hops
        in -> find -> save
        """
            .formatted(TABLE.formatted("source"), TABLE.formatted("target"));

    run(database.project(text, Files.createTempDirectory(folder, "job")), text);

    assertThat(service.getAllRows("harbour-data", "port", "target"))
        .containsExactly(new TableRow().set("id", "a").set("name", "Ann"));
  }
}
