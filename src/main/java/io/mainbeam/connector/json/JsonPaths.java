package io.mainbeam.connector.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.jayway.jsonpath.JsonPath;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Expander;
import java.io.IOException;
import java.util.List;

/** Reads a path for each field. The values that the paths find pair up into rows. */
record JsonPaths(
    List<String> paths, List<Boolean> marks, boolean ignoresMissing, boolean missingLeafIsNull)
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
    return PlainPaths.of(paths)
        .filter(plain -> missingLeafIsNull || plain.toRows().isEmpty())
        .<DocumentFormat.Parser>map(plain -> new PlainPathReader(this, plain, wanted))
        .orElseGet(() -> new AnyPaths(this, wanted));
  }

  DocumentFormat.Malformed missing(int field) {
    return JsonDocuments.missing(paths.get(field), "Ignore missing path");
  }

  /** The way for paths that one pass cannot follow. */
  static final class AnyPaths extends TreeDocuments {
    private final JsonPaths settings;
    private final List<JsonPath> compiled;
    private final int[] wanted;

    AnyPaths(JsonPaths settings, int[] wanted) {
      super(
          settings.missingLeafIsNull(),
          "split the file, or give paths that all share their [*] and have no filter");
      this.settings = settings;
      this.wanted = wanted;
      compiled = settings.paths().stream().map(TreeDocuments::compile).toList();
    }

    @Override
    void readTree(JsonNode document, Expander.Output out) throws IOException {
      JsonNode[] found = new JsonNode[compiled.size()];
      int longest = 0;
      boolean hasMatch = false;
      for (int field = 0; field < found.length; field++) {
        found[field] = select(compiled.get(field), document);
        boolean isMissing = Iterables.all(found[field], JsonNode::isNull);
        hasMatch |= !isMissing;
        if (!settings.ignoresMissing() && isMissing) {
          throw settings.missing(field);
        }
        if (found[longest].isEmpty()) {
          longest = field;
        } else if (!found[field].isEmpty() && found[field].size() != found[longest].size()) {
          throw unpaired(found, longest, field);
        }
      }
      for (int row = 0; row < Math.max(1, found[longest].size()); row++) {
        for (int field : wanted) {
          if (field == found.length) {
            JsonCells.addMatch(hasMatch, out.column(field));
          } else {
            JsonCells.add(found[field].get(row), settings.marks().get(field), out.column(field));
          }
        }
        out.endRow();
      }
    }

    private DocumentFormat.Malformed unpaired(JsonNode[] found, int first, int second) {
      return new DocumentFormat.Malformed(
          "%s finds %s values but %s finds %s, so they do not pair up"
              .formatted(
                  MainBeamException.quote(settings.paths().get(first)),
                  found[first].size(),
                  MainBeamException.quote(settings.paths().get(second)),
                  found[second].size()),
          "read the outer values and the array in one JSON input, and the array's elements in a"
              + " second");
    }
  }
}
