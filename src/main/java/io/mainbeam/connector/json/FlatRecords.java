package io.mainbeam.connector.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.jayway.jsonpath.JsonPath;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.plan.Expander;
import java.io.IOException;
import java.util.List;

/** Reads a row for each record at a path, with a cell for each of some flat names. */
record FlatRecords(
    String recordPath,
    Flattening flattening,
    List<String> names,
    List<Boolean> marks,
    boolean ignoresMissing)
    implements DocumentFormat {
  @Override
  public String name() {
    return "json";
  }

  @Override
  public boolean marksMatches() {
    return true;
  }

  @Override
  public DocumentFormat.Parser start(int[] wanted) {
    Flattening.Walker walker = flattening.new Walker(names, wanted);
    JsonCells cells = new JsonCells(marks, wanted);
    // A path that ends in a name gives a record of nulls where that is missing.
    return PlainPaths.of(List.of(recordPath))
        .filter(plain -> plain.inRow().get(0).isEmpty())
        .map(plain -> streaming(plain, walker, cells))
        .orElseGet(() -> inTrees(walker, cells));
  }

  private DocumentFormat.Parser streaming(
      PlainPaths path, Flattening.Walker walker, JsonCells cells) {
    return new StreamedDocuments(path.toRows(), cells) {
      @Override
      void readRow(JsonCursor in, JsonKind kind, Expander.Output out) throws IOException {
        emit(checked(walker.flatten(in, kind)), out);
      }
    };
  }

  private DocumentFormat.Parser inTrees(Flattening.Walker walker, JsonCells cells) {
    JsonPath toRecords = TreeDocuments.compile(recordPath);
    return new TreeDocuments(
        true, "split the file, or give a record path of only names and indexes that ends in [*]") {
      @Override
      void readTree(JsonNode document, Expander.Output out) throws IOException {
        for (JsonNode record : select(toRecords, document)) {
          try (JsonParser parser = record.traverse()) {
            JsonCursor in = new ParserCursor(parser);
            cells.addRow(checked(walker.flatten(in, in.next())), out);
          }
        }
      }
    };
  }

  private JsonRow checked(JsonRow row) throws DocumentFormat.Malformed {
    for (int field = 0; !ignoresMissing && field < names.size(); field++) {
      if (row.kind(field) == JsonKind.NONE) {
        throw JsonDocuments.missing(names.get(field), "Ignore missing field");
      }
    }
    return row;
  }
}
