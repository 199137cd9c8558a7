package io.mainbeam.connector.json;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Spans;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.util.Arrays;

/** The kind and the text of the JSON value that was found for each field of one row. */
public final class JsonRow {
  /** A text has this byte before it, and a number has another. */
  static final byte QUOTE = '"';

  private static final byte NONE = JsonKind.NONE.code();
  private static final byte NULL = JsonKind.NULL.code();

  private final boolean[] isWanted;
  private final byte[] kinds;
  private final long[] spans;
  private final ByteSink texts = new ByteSink(0);

  /** Only the wanted fields get their text. */
  JsonRow(int width, int[] wanted) {
    isWanted = new boolean[width];
    kinds = new byte[width];
    spans = new long[width];
    Arrays.stream(wanted).filter(field -> field < width).forEach(field -> isWanted[field] = true);
    clear();
  }

  /** {@link JsonKind#NONE} if nothing was found. */
  public JsonKind kind(int field) {
    return JsonKind.ofCode(kinds[field]);
  }

  public boolean hasValue(int field) {
    return kinds[field] != NONE && kinds[field] != NULL;
  }

  /** Whether anything was found, if only a null. */
  boolean hasMatch() {
    for (byte kind : kinds) {
      if (kind != NONE) {
        return true;
      }
    }
    return false;
  }

  public byte[] bytes() {
    return texts.array();
  }

  public int start(int field) {
    return Spans.start(spans[field]);
  }

  public int end(int field) {
    return Spans.end(spans[field]);
  }

  static byte markOf(boolean isNumber) {
    return isNumber ? (byte) ':' : QUOTE;
  }

  void clear() {
    Arrays.fill(kinds, NONE);
    texts.setSize(0);
  }

  /** Gives some fields the value that a cursor stands at, and passes over it. */
  void take(JsonCursor in, JsonKind kind, int[] fields) throws IOException {
    texts.put(markOf(kind == JsonKind.NUMBER));
    int start = texts.size();
    if (kind != JsonKind.NULL
        && (fields.length > 1 || (fields.length == 1 && isWanted[fields[0]]))) {
      in.copyTo(texts);
    } else {
      in.skip();
    }
    point(fields, kind, start, texts.size());
  }

  /** The texts so far, to which a cursor may add. */
  ByteSink texts() {
    return texts;
  }

  /** Gives some fields a value that is among the texts, or soon will be. */
  void point(int[] fields, JsonKind kind, int start, int end) {
    // The compiler prepares a loop for many rounds, which costs more than the usual single one.
    if (fields.length == 1) {
      point(fields[0], kind, start, end);
      return;
    }
    for (int field : fields) {
      point(field, kind, start, end);
    }
  }

  private void point(int field, JsonKind kind, int start, int end) {
    kinds[field] = kind.code();
    spans[field] = Vector.span(start, end - start);
  }
}
