package io.mainbeam.connector.json;

import com.google.common.primitives.Booleans;
import io.mainbeam.plan.Expander;
import java.io.IOException;
import java.util.Arrays;

/** Reads {@link PlainPaths}. As in Hop, a document without rows gives one row of nulls. */
final class PlainPathReader extends StreamedDocuments {
  private final JsonPaths settings;
  private final Branch root;
  private final JsonRow row;
  private final boolean[] wasFound;
  private boolean hasRows;

  PlainPathReader(JsonPaths settings, PlainPaths paths, int[] wanted) {
    super(paths.toRows(), new JsonCells(settings.marks(), wanted));
    this.settings = settings;
    root = Branch.of(paths.inRow());
    wasFound = new boolean[paths.inRow().size()];
    row = new JsonRow(wasFound.length, wanted);
  }

  @Override
  void readDocument(JsonCursor in, JsonKind kind, Expander.Output out) throws IOException {
    hasRows = false;
    Arrays.fill(wasFound, settings.ignoresMissing());
    super.readDocument(in, kind, out);
    int missing = Booleans.indexOf(wasFound, false);
    if (missing >= 0) {
      throw settings.missing(missing);
    }
    if (!hasRows) {
      row.clear();
      emit(row, out);
    }
  }

  @Override
  void readRow(JsonCursor in, JsonKind kind, Expander.Output out) throws IOException {
    if (kind.holdsValues() || root.fields().length > 0) {
      row.clear();
      root.collect(in, kind, row);
      for (int field = 0; field < wasFound.length; field++) {
        wasFound[field] = wasFound[field] || row.hasValue(field);
      }
      hasRows = true;
      emit(row, out);
    }
  }
}
