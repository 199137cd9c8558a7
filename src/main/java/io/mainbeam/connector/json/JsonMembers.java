package io.mainbeam.connector.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;

/** Takes some members out of one object after another, for one thread. */
public final class JsonMembers {
  private final JsonScanner scanner = new JsonScanner();
  private final Branch root;
  private final JsonRow found;

  /** Only the names at the wanted places get their text. */
  public JsonMembers(List<String> names, int[] wanted) {
    root = Branch.of(names.stream().map(name -> List.of(new PlainPaths.Step(name, -1))).toList());
    found = new JsonRow(names.size(), wanted);
  }

  /** The members, which stay valid until the next call. */
  public JsonRow of(byte[] json, int start, int length) throws IOException {
    try {
      scanner.start(json, start, length);
      return collect(scanner);
    } catch (JsonScanner.Unusual e) {
      try (JsonParser parser = JsonDocuments.FACTORY.createParser(json, start, length)) {
        return collect(new ParserCursor(parser));
      }
    }
  }

  private JsonRow collect(JsonCursor in) throws IOException {
    found.clear();
    root.collect(in, in.next(), found);
    return found;
  }
}
