package io.mainbeam.connector.json;

import com.fasterxml.jackson.core.JsonParser;
import io.mainbeam.connector.file.DocumentFile;
import io.mainbeam.plan.Expander;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Reads the values at a plain path as rows, in one pass that holds no more than one of them. Where
 * the scanner gives up, Jackson starts again, and passes over the rows that were given already.
 */
abstract class StreamedDocuments extends JsonDocuments {
  private final List<PlainPaths.Step> toRows;
  private final JsonCells cells;
  private final JsonScanner scanner = new JsonScanner();
  private long rowsMet;
  private long rowsGiven;

  StreamedDocuments(List<PlainPaths.Step> toRows, JsonCells cells) {
    this.toRows = toRows;
    this.cells = cells;
  }

  /** Reads one value at the path. */
  abstract void readRow(JsonCursor in, JsonKind kind, Expander.Output out) throws IOException;

  /** Reads the document that a cursor stands at. */
  void readDocument(JsonCursor in, JsonKind kind, Expander.Output out) throws IOException {
    seekRows(in, kind, 0, out);
  }

  @Override
  final void readDocument(JsonParser parser, Expander.Output out) throws IOException {
    ParserCursor in = new ParserCursor(parser);
    readDocument(in, in.kind(), out);
  }

  @Override
  public final void read(DocumentFile file, Expander.Output out) throws IOException {
    rowsGiven = 0;
    try (InputStream bytes = file.open()) {
      scanner.start(bytes);
      scanAll(out);
    } catch (JsonScanner.Unusual e) {
      rowsMet = 0;
      super.read(file, out);
    }
  }

  @Override
  final void read(byte[] text, int start, int length, Expander.Output out) throws IOException {
    rowsGiven = 0;
    try {
      scanner.start(text, start, length);
      scanAll(out);
    } catch (JsonScanner.Unusual e) {
      rowsMet = 0;
      super.read(text, start, length, out);
    }
  }

  final void emit(JsonRow row, Expander.Output out) {
    if (rowsMet++ == rowsGiven) {
      rowsGiven++;
      cells.addRow(row, out);
    }
  }

  private void scanAll(Expander.Output out) throws IOException {
    rowsMet = 0;
    for (JsonKind kind = scanner.next(); kind != JsonKind.NONE; kind = scanner.next()) {
      readDocument(scanner, kind, out);
    }
  }

  private void seekRows(JsonCursor in, JsonKind kind, int depth, Expander.Output out)
      throws IOException {
    if (depth == toRows.size()) {
      readRow(in, kind, out);
      return;
    }
    PlainPaths.Step step = toRows.get(depth);
    boolean takesAll = step.equals(PlainPaths.Step.ALL);
    JsonKind inner;
    for (long index = 0; kind.holdsValues() && (inner = in.next()) != JsonKind.NONE; index++) {
      if (takesAll
          || (kind == JsonKind.ARRAY ? step.index() == index : in.name().equals(step.name()))) {
        seekRows(in, inner, depth + 1, out);
      } else {
        in.skip();
      }
    }
  }
}
