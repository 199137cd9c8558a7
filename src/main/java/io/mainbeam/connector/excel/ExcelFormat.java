package io.mainbeam.connector.excel;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.file.FileFormat;
import io.mainbeam.connector.file.FileRange;
import io.mainbeam.connector.file.RowBuffer;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A cell for each field, then the sheet's name and the row's number in it. A file's kind is told by
 * its content. If it {@linkplain #namesSheets names sheets}, each file ends with a marker row for
 * {@link SheetCheck}.
 */
record ExcelFormat(FileStore files, List<Cell> cells, List<Sheet> sheets, Rules rules)
    implements FileFormat {
  static final String ANY_SHEET = ".*";

  private static final int LARGEST_MEGABYTES = 256;
  private static final int ASSUMED_COMPRESSION = 3;
  private static final byte[] ZIP_MARK = {'P', 'K'};
  private static final byte[] XLS_MARK = {(byte) 0xD0, (byte) 0xCF};

  record Cell(String name, ValueType type, Format format, boolean repeats)
      implements Serializable {}

  /** The sheets whose names match, and where their rows start, from 0. */
  record Sheet(Pattern name, int firstRow, int firstColumn) implements Serializable {}

  record Rules(
      boolean header,
      boolean skipsEmptyRows,
      boolean stopsAtEmptyRow,
      boolean strict,
      boolean ignoresErrors,
      boolean skipsBadRows)
      implements Serializable {}

  /** Carries the failure of a later transform past the handling of a damaged file. */
  private static final class Passing extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final RuntimeException failure;

    Passing(RuntimeException failure) {
      this.failure = failure;
    }
  }

  List<ValueType> types() {
    return Stream.concat(cells.stream().map(Cell::type), Stream.of(STRING, INTEGER)).toList();
  }

  boolean namesSheets() {
    return sheets.stream().noneMatch(sheet -> sheet.name().pattern().equals(ANY_SHEET));
  }

  @Override
  public String name() {
    return "spreadsheet";
  }

  @Override
  public long expandedSize(FileInfo file) {
    return ASSUMED_COMPRESSION * file.size();
  }

  @Override
  public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException {
    FileInfo file = range.file();
    RowBuffer out = new RowBuffer("", types(), columns, blockRows, receiver);
    try (Workbook book = open(file)) {
      List<String> names = book.sheetNames();
      boolean hasSheet = false;
      for (Sheet sheet : sheets) {
        for (String name : names.stream().filter(sheet.name().asMatchPredicate()).toList()) {
          hasSheet = true;
          book.read(name, passingFailures(new SheetRows(this, file.path(), name, sheet, out)));
        }
      }
      if (!hasSheet) {
        receiver.note("files without a listed sheet", 1);
      }
      if (namesSheets()) {
        SheetCheck.addMarker(
            this,
            hasSheet
                ? ""
                : "%s has only %s".formatted(file.path(), MainBeamException.quoteAll(names)),
            out);
      }
    } catch (Passing e) {
      throw e.failure;
    } catch (RuntimeException e) {
      throw new IOException(
          "it is damaged, encrypted or no workbook: "
              + MainBeamException.quote(String.valueOf(e.getMessage())),
          e);
    }
    out.flush();
  }

  private Workbook open(FileInfo file) throws IOException {
    if (file.size() > (long) LARGEST_MEGABYTES << 20) {
      throw new IOException(
          "it passes the limit of %s MB for a workbook".formatted(LARGEST_MEGABYTES));
    }
    try (InputStream stored = files.open(file.path(), 0)) {
      byte[] bytes = stored.readAllBytes();
      if (Words.startsWith(bytes, 0, bytes.length, ZIP_MARK)) {
        return Archives.open(bytes);
      }
      if (Words.startsWith(bytes, 0, bytes.length, XLS_MARK)) {
        return new XlsWorkbook(bytes);
      }
      throw new IOException("it is no .xlsx, .xls or .ods workbook, whatever its name says");
    }
  }

  private static Workbook.RowConsumer passingFailures(Workbook.RowConsumer rows) {
    return (index, cells) -> {
      try {
        rows.accept(index, cells);
      } catch (RuntimeException e) {
        throw new Passing(e);
      }
    };
  }
}
