package io.mainbeam.connector.excel;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.jspecify.annotations.Nullable;

/** Excel 97 to 2003, held in memory. */
final class XlsWorkbook implements Workbook {
  private final HSSFWorkbook book;

  XlsWorkbook(byte[] bytes) throws IOException {
    book = new HSSFWorkbook(new ByteArrayInputStream(bytes));
  }

  @Override
  public List<String> sheetNames() {
    return IntStream.range(0, book.getNumberOfSheets()).mapToObj(book::getSheetName).toList();
  }

  @Override
  public void read(String sheet, Workbook.RowConsumer rows) {
    for (Row row : book.getSheet(sheet)) {
      rows.accept(
          row.getRowNum(),
          IntStream.range(0, row.getLastCellNum())
              .mapToObj(column -> valueOf(row.getCell(column)))
              .toList());
    }
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private static @Nullable Object valueOf(@Nullable Cell cell) {
    if (cell == null) {
      return null;
    }
    return switch (cell.getCellType() == CellType.FORMULA
        ? cell.getCachedFormulaResultType()
        : cell.getCellType()) {
      case STRING -> cell.getStringCellValue();
      case BOOLEAN -> cell.getBooleanCellValue();
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? cell.getLocalDateTimeCellValue()
              : (Object) cell.getNumericCellValue();
      case ERROR -> Workbook.ERROR;
      case BLANK, FORMULA, _NONE -> null;
    };
  }
}
