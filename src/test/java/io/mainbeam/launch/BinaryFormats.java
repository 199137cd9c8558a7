package io.mainbeam.launch;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** One job that uses the library of each binary format. */
final class BinaryFormats {
  private BinaryFormats() {}

  /** Returns the text of a case, whose {@code .xls} input it writes to {@code directory}. */
  static String createCase(Path directory) throws IOException {
    try (HSSFWorkbook workbook = new HSSFWorkbook();
        OutputStream out = Files.newOutputStream(directory.resolve("ports.xls"))) {
      workbook.createSheet().createRow(0).createCell(0).setCellValue("Ullapool");
      workbook.write(out);
    }
    return """
    --- read avro-name: file String
    %1$s/kinds.avro
    --- transform avro: AvroFileInput
    <data_filename_field>file</data_filename_field><output_field>record</output_field>
    --- transform decode: AvroDecode
    <source_field>record</source_field><fields><field><source_field>id</source_field><target_type>Integer</target_type></field></fields>
    --- transform avro-sum: MemoryGroupBy
    <fields><field><aggregate>total</aggregate><subject>id</subject><type>SUM</type></field></fields>
    --- expect avro-total
    3
    --- read parquet-name: file String
    %1$s/kinds.parquet
    --- transform parquet: ParquetFileInput
    <filename_field>file</filename_field><fields><field><source_field>ID</source_field><target_type>Integer</target_type></field></fields>
    --- transform write: ParquetFileOutput
    <filename_base>${DIR}/copy</filename_base><filename_ext>parquet</filename_ext><compression_codec>ZSTD</compression_codec>
    --- transform parquet-sum: MemoryGroupBy
    <fields><field><aggregate>total</aggregate><subject>ID</subject><type>SUM</type></field></fields>
    --- expect parquet-total
    3
    --- transform xls: ExcelInput
    <file><name>${DIR}/ports.xls</name></file><fields><field><name>port</name></field></fields>
    --- expect ports
    Ullapool
    --- transform xlsx: ExcelInput
    <file><name>%1$s/towns.xlsx</name></file><sheets><sheet><name>North</name></sheet></sheets><header>Y</header><limit>1</limit><fields><field><name>town</name></field></fields>
    --- expect towns
    Oban
    --- hops
    avro-name -> avro -> decode -> avro-sum -> avro-total
    parquet-name -> parquet -> write -> parquet-sum -> parquet-total
    xls -> ports
    xlsx -> towns
    """
        .formatted(Path.of("src/test/resources/files").toAbsolutePath());
  }
}
