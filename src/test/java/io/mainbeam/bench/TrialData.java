package io.mainbeam.bench;

import io.mainbeam.servers.StubServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** The same orders in each format, written when a trial first names the file, and a web server. */
record TrialData(Path folder, int rows, StubServer server) implements AutoCloseable {
  private static final String JSON_ROW =
      "{\"id\":%s,\"customer\":%s,\"day\":\"%s\",\"product\":\"%s\",\"quantity\":%s,\"price\":%s,"
          + "\"status\":\"%s\",\"state\":\"%s\",\"note\":\"%s\"}";
  private static final String XML_ROW =
      "<order><id>%s</id><customer>%s</customer><day>%s</day><product>%s</product><quantity>%s</quantity>"
          + "<price>%s</price><status>%s</status><state>%s</state><note>%s</note></order>";
  private static final String NUMBER_CELL = "<c><v>%s</v></c>";
  private static final String TEXT_CELL = "<c t='inlineStr'><is><t>%s</t></is></c>";
  private static final String SHEET_ROW =
      "<row>"
          + NUMBER_CELL.repeat(2)
          + TEXT_CELL.repeat(2)
          + NUMBER_CELL.repeat(2)
          + TEXT_CELL.repeat(3)
          + "</row>";
  private static final int ENTRIES_IN_A_FOLDER = 1000;
  private static final Path WORKBOOK = Path.of("src/test/resources/files/towns.xlsx");

  static TrialData write(Path folder, int rows) throws IOException {
    MakeData.write(folder, rows, Math.max(2, rows / 200), 1);
    MakeData.write(folder.resolve("half"), rows / 2, Math.max(2, rows / 200), 2);
    return new TrialData(
        folder, rows, new StubServer(call -> StubServer.Reply.json(200, call.query("id"))));
  }

  String url() {
    return server.url();
  }

  /** Makes the files that a pipeline names, and returns it with a data grid's lines filled in. */
  String provideFor(String pipeline) throws IOException {
    for (String name :
        List.of(
            "orders.json",
            "orders.xml",
            "orders.xlsx",
            "orders.avro",
            "orders.parquet.snappy",
            "files",
            "folders")) {
      Path file = folder.resolve(name);
      if (pipeline.contains("${DATA}/" + name) && !Files.exists(file)) {
        switch (name) {
          case "orders.json" -> Files.writeString(file, "[" + orders(JSON_ROW, ",\n") + "]");
          case "orders.xml" ->
              Files.writeString(file, "<orders>" + orders(XML_ROW, "\n") + "</orders>");
          case "orders.xlsx" -> writeWorkbook(file);
          case "orders.avro" -> writeAvro(file);
          case "orders.parquet.snappy" ->
              Trial.named("ParquetFileOutput")
                  .prepare(this, folder.resolve("parquet"))
                  .withVariable("OUT", folder.toString())
                  .run();
          default -> writeTree(file, name.equals("files"));
        }
      }
    }
    return pipeline.contains("GRID_LINES")
        ? pipeline.replace(
            "GRID_LINES", orders("<line>" + "<item>%s</item>".repeat(9) + "</line>", "\n"))
        : pipeline;
  }

  private List<String> lines() throws IOException {
    return Files.readAllLines(folder.resolve("orders.txt"));
  }

  private String orders(String template, String separator) throws IOException {
    return lines().stream()
        .map(line -> template.formatted((Object[]) line.split(";", -1)))
        .collect(Collectors.joining(separator));
  }

  private void writeWorkbook(Path file) throws IOException {
    Files.copy(WORKBOOK, file);
    try (FileSystem parts = FileSystems.newFileSystem(file)) {
      StringBuilder sheet = new StringBuilder("<worksheet><sheetData>");
      int number = 0;
      for (String row : orders(SHEET_ROW, "\n").split("\n", -1)) {
        sheet.append(row.replace("<row>", "<row r='%d'>".formatted(++number)));
      }
      Files.writeString(
          parts.getPath("xl/worksheets/sheet1.xml"), sheet.append("</sheetData></worksheet>"));
    }
  }

  private void writeAvro(Path file) throws IOException {
    Schema schema =
        SchemaBuilder.record("order")
            .fields()
            .requiredLong("id")
            .requiredLong("customer")
            .requiredString("day")
            .requiredString("product")
            .requiredLong("quantity")
            .requiredDouble("price")
            .requiredString("status")
            .requiredString("state")
            .requiredString("note")
            .endRecord();
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
      writer.create(schema, file.toFile());
      GenericRecord order = new GenericData.Record(schema);
      for (String line : lines()) {
        String[] cells = line.split(";", -1);
        for (Schema.Field field : schema.getFields()) {
          String cell = cells[field.pos()];
          order.put(
              field.pos(),
              switch (field.schema().getType()) {
                case LONG -> Long.valueOf(cell);
                case DOUBLE -> Double.valueOf(cell);
                default -> cell;
              });
        }
        writer.append(order);
      }
    }
  }

  /** A file, or else an empty folder, for each order, in folders of a thousand. */
  private void writeTree(Path root, boolean ofFiles) throws IOException {
    List<String> lines = lines();
    for (int number = 0; number < lines.size(); number++) {
      Path parent = root.resolve("orders-" + number / ENTRIES_IN_A_FOLDER);
      if (number % ENTRIES_IN_A_FOLDER == 0) {
        Files.createDirectories(parent);
      }
      if (ofFiles) {
        Files.writeString(parent.resolve("order-" + number + ".txt"), lines.get(number));
      } else {
        Files.createDirectory(parent.resolve("order-" + number));
      }
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
