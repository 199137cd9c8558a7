package io.mainbeam.connector.excel;

import com.google.common.io.Files;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Excel 2007 and later, read row by row. */
final class XlsxWorkbook implements Workbook {
  private record Relationship(String id, String type, String target) {}

  private interface PartReader {
    void read(XlsxPart part) throws IOException, XMLStreamException;
  }

  private final ZipFile archive;

  /** By absolute part name, in which case is not significant. */
  private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, String> sheetIds = new LinkedHashMap<>();
  private final List<Relationship> relationships;
  private final XlsxCells cells;
  private boolean uses1904Dates;

  XlsxWorkbook(ZipFile archive) throws IOException {
    this.archive = archive;
    for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
      if (!entry.isDirectory()
          && entries.put(resolvePartName("/", entry.getName()), entry) != null) {
        throw new IOException(
            "it is damaged: it has two parts named " + MainBeamException.quote(entry.getName()));
      }
    }
    String workbook =
        readRelationships("/").stream()
            .filter(relationship -> relationship.type().equals("officeDocument"))
            .findFirst()
            .orElseThrow(() -> new IOException("the archive contains no workbook"))
            .target();
    readPart(workbook, this::loadSheets);
    if (sheetIds.isEmpty()) {
      throw new IOException("it is no workbook: its part %s lists no sheet".formatted(workbook));
    }
    relationships = readRelationships(workbook);
    cells = new XlsxCells(uses1904Dates);
    for (Relationship relationship : relationships) {
      // Some exporters declare shared strings that they neither write nor use.
      if (relationship.type().equals("sharedStrings")
          && entries.containsKey(relationship.target())) {
        readPart(relationship.target(), cells::loadSharedStrings);
      } else if (relationship.type().equals("styles")
          && entries.containsKey(relationship.target())) {
        readPart(relationship.target(), cells::loadStyles);
      }
    }
  }

  @Override
  public List<String> sheetNames() {
    return List.copyOf(sheetIds.keySet());
  }

  @Override
  public void read(String sheet, Workbook.RowConsumer rows) throws IOException {
    Relationship source =
        relationships.stream()
            .filter(relationship -> relationship.id().equals(sheetIds.get(sheet)))
            .findFirst()
            .orElseThrow(() ->
                new IOException(
                    "it is damaged: the sheet %s has no part"
                        .formatted(MainBeamException.quote(sheet))));
    readPart(source.target(), part -> readRows(part, sheet, rows));
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }

  private void readRows(XlsxPart part, String sheet, Workbook.RowConsumer rows)
      throws IOException, XMLStreamException {
    long previous = 0;
    while (part.nextElement()) {
      if (!part.isNamed("sheetData")) {
        continue;
      }
      while (part.nextElementIn("sheetData")) {
        if (part.isNamed("row")) {
          String reference = part.getAttribute("r");
          long number = reference.isEmpty() ? previous + 1 : Long.parseLong(reference);
          if (number > MOST_ROWS) {
            throw new IOException("a sheet passes the limit of %s rows".formatted(MOST_ROWS));
          }
          if (number <= previous) {
            throw new IOException(
                "it is damaged: row %s of the sheet %s is stored out of order"
                    .formatted(number, MainBeamException.quote(sheet)));
          }
          rows.accept((int) number - 1, cells.readRow(part));
          previous = number;
        }
      }
    }
  }

  private void loadSheets(XlsxPart part) throws XMLStreamException {
    while (part.nextElement()) {
      if (part.isNamed("workbookPr")) {
        uses1904Dates |= XlsxCells.isTrue(part.getAttribute("date1904"));
      } else if (part.isNamed("sheet") && !part.getAttribute("id").isEmpty()) {
        // A sheet without an id is a macro module of Excel 5.
        sheetIds.put(part.getAttribute("name"), part.getAttribute("id"));
      }
    }
  }

  private List<Relationship> readRelationships(String source) throws IOException {
    String directory = FileStore.folderOf(source);
    List<Relationship> found = new ArrayList<>();
    readPart(
        directory + "_rels/" + FileStore.nameOf(source) + ".rels",
        part -> {
          while (part.nextElement()) {
            if (part.isNamed("Relationship")) {
              found.add(
                  new Relationship(
                      part.getAttribute("Id"),
                      FileStore.nameOf(part.getAttribute("Type")),
                      resolvePartName(directory, part.getAttribute("Target"))));
            }
          }
        });
    return found;
  }

  private void readPart(String name, PartReader reader) throws IOException {
    ZipArchiveEntry entry = entries.get(name);
    if (entry == null) {
      throw new IOException(
          "it is damaged or no workbook: it has no part " + MainBeamException.quote(name));
    }
    try (InputStream bytes = archive.getInputStream(entry)) {
      reader.read(new XlsxPart(bytes));
    } catch (XMLStreamException e) {
      throw new IOException(
          "it is damaged or no .xlsx workbook: its part %s is not well-formed XML: %s"
              .formatted(
                  MainBeamException.quote(name),
                  MainBeamException.quote(String.valueOf(e.getMessage()))),
          e);
    }
  }

  private static String resolvePartName(String directory, String reference) {
    String path = reference.replace('\\', '/');
    return Files.simplifyPath(path.startsWith("/") ? path : directory + path);
  }
}
