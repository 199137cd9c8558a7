package io.mainbeam.connector.excel;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import io.mainbeam.expr.function.XmlChecks;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** OpenDocument, read row by row. */
record OdsWorkbook(ZipFile archive, ZipArchiveEntry content) implements Workbook {
  @Override
  public List<String> sheetNames() throws IOException {
    return parse(new Tables(null, (index, cells) -> {})).names;
  }

  @Override
  public void read(String sheet, Workbook.RowConsumer rows) throws IOException {
    parse(new Tables(sheet, rows));
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }

  private Tables parse(Tables tables) throws IOException {
    XMLReader reader = XmlChecks.newReader();
    reader.setContentHandler(tables);
    reader.setErrorHandler(tables);
    try (InputStream xml = archive.getInputStream(content)) {
      reader.parse(new InputSource(xml));
      return tables;
    } catch (SAXException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static final class Tables extends DefaultHandler {
    private static final String OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0";
    private static final String TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";
    private static final String TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0";
    private static final String CALC_EXTENSION =
        "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0";

    private static final int LONGEST_TEXT = 1 << 20;

    private final @Nullable String sheet;
    private final Workbook.RowConsumer rows;
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> cells = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Object value;
    private boolean isChosen;
    private boolean inParagraph;
    private int asides;
    private int paragraphs;
    private long row;
    private long column;
    private int rowRepeats;
    private int cellRepeats;

    Tables(@Nullable String sheet, Workbook.RowConsumer rows) {
      this.sheet = sheet;
      this.rows = rows;
    }

    @Override
    public void startElement(String uri, String name, String fullName, Attributes attributes)
        throws SAXException {
      if (asides > 0 || isAside(uri, name)) {
        asides++;
      } else if (uri.equals(TABLE) && name.equals("table")) {
        names.add(requireNonNullElse(attributes.getValue(TABLE, "name"), ""));
        isChosen = names.get(names.size() - 1).equals(sheet);
      } else if (isChosen) {
        start(name, attributes);
      }
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
      if (inParagraph && asides == 0) {
        append(new String(characters, start, length));
      }
    }

    @Override
    public void endElement(String uri, String name, String fullName) throws SAXException {
      if (asides > 0) {
        asides--;
      } else if (isChosen && name.equals("p")) {
        inParagraph = false;
      } else if (isChosen && name.endsWith("table-cell")) {
        endCell(value == null && !text.isEmpty() ? text.toString() : value);
      } else if (isChosen && name.equals("table-row")) {
        // Empty rows and cells are repeated to the sheet's edge, and are only counted.
        for (int repeat = 0; !cells.isEmpty() && repeat < rowRepeats; repeat++) {
          rows.accept(within(row + repeat, MOST_ROWS, "rows"), cells);
        }
        row += rowRepeats;
      }
    }

    /** Comments and drawings hold text that is no cell's. */
    private static boolean isAside(String uri, String name) {
      return name.equals("annotation") || uri.contains(":drawing:");
    }

    private void start(String name, Attributes attributes) throws SAXException {
      switch (name) {
        case "table-row" -> {
          cells.clear();
          column = 0;
          rowRepeats = count(attributes.getValue(TABLE, "number-rows-repeated"));
        }
        case "table-cell", "covered-table-cell" -> {
          text.setLength(0);
          paragraphs = 0;
          value = valueOf(attributes);
          cellRepeats = count(attributes.getValue(TABLE, "number-columns-repeated"));
        }
        case "p" -> {
          append(paragraphs++ > 0 ? "\n" : "");
          inParagraph = true;
        }
        case "s" ->
            append(
                " "
                    .repeat(
                        within(
                            count(attributes.getValue(TEXT, "c")),
                            LONGEST_TEXT,
                            "characters in a cell")));
        case "tab" -> append("\t");
        case "line-break" -> append("\n");
        default -> {}
      }
    }

    private void endCell(@Nullable Object content) throws SAXException {
      if (content != null) {
        within(column + cellRepeats, MAX_COLUMNS, "columns");
        cells.addAll(Collections.nCopies((int) column - cells.size(), null));
        cells.addAll(Collections.nCopies(cellRepeats, content));
      }
      column += cellRepeats;
    }

    private void append(String more) throws SAXException {
      within(text.append(more).length(), LONGEST_TEXT, "characters in a cell");
    }

    private static @Nullable Object valueOf(Attributes cell) {
      if ("error".equals(cell.getValue(CALC_EXTENSION, "value-type"))) {
        return ERROR;
      }
      return switch (requireNonNullElse(cell.getValue(OFFICE, "value-type"), "")) {
        case "float", "percentage", "currency" -> Double.valueOf(cell.getValue(OFFICE, "value"));
        case "boolean" -> Boolean.valueOf(cell.getValue(OFFICE, "boolean-value"));
        case "date" -> Workbook.parseIsoTime(cell.getValue(OFFICE, "date-value"));
        case "string" -> Strings.emptyToNull(cell.getValue(OFFICE, "string-value"));
        case "time" ->
            TIME_ONLY_DATE.atStartOfDay().plus(Duration.parse(cell.getValue(OFFICE, "time-value")));
        default -> null;
      };
    }

    private static int count(@Nullable String attribute) {
      return attribute == null ? 1 : Integer.parseInt(attribute);
    }

    private static int within(long count, int limit, String what) throws SAXException {
      if (count > limit) {
        throw new SAXException("a sheet passes the limit of %s %s".formatted(limit, what));
      }
      return (int) count;
    }
  }
}
