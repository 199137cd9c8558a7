package io.mainbeam.connector.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.google.common.base.Utf8;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Walks over strict JSON in UTF-8 without decoding it, several times as fast as Jackson. It gives
 * up on all else, be it lenient, wrong or near a limit, and leaves that to Jackson.
 */
final class JsonScanner implements JsonCursor {
  private static final int READ_BYTES = 64 << 10;
  private static final int MOST_HELD_BYTES = 8 << 20;
  private static final int LONGEST_NUMBER = 500;

  /** A token that fails this near the end of the buffer may only be cut off. */
  private static final int LOOKAHEAD = 8;

  private static final int FAILED = -1;
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** Says that the scanner has given up. */
  static final class Unusual extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusual() {
      super(null, null, false, false);
    }
  }

  /** The input that is held. A zero follows it, which ends every token. */
  private final ByteSink buffer = new ByteSink(0);

  /** For each depth, the byte that ends its values. */
  private final byte[] closings = new byte[JsonDocuments.DEEPEST];

  private @Nullable InputStream rest;
  private byte[] bytes = buffer.array();
  private int at;
  private int depth;
  private JsonKind kind = JsonKind.NONE;
  private int nameStart;
  private int nameEnd;
  private boolean wasGuessed;
  private int valueStart;
  private int failedAt;

  /** Where an object or array that is being copied starts, or -1. */
  private int held;

  /** Whether the last text has an escape. */
  private boolean hasEscape;

  /** Whether the held value has blanks between its tokens. */
  private boolean hasBlank;

  void start(InputStream input) {
    start(bytes, 0, 0);
    rest = input;
  }

  void start(byte[] document, int start, int length) {
    buffer.setSize(0);
    buffer.put(document, start, Math.min(length, MOST_HELD_BYTES));
    seal();
    if (length > MOST_HELD_BYTES) {
      throw new Unusual();
    }
    rest = null;
    at = 0;
    depth = 0;
    held = -1;
    kind = JsonKind.NONE;
  }

  @Override
  public JsonKind next(@Nullable MemberName guess) throws IOException {
    while (!scan(guess)) {
      readMore();
    }
    return kind;
  }

  @Override
  public int takeGuessed(int from, @Nullable MemberName[] guesses, int[][] fields, JsonRow row) {
    int shift = row.texts().size() - at;
    int end = at;
    int place = from;
    for (MemberName guess; place < guesses.length && (guess = guesses[place]) != null; place++) {
      int name = place == 0 ? afterBlanks(end) : after(',', afterBlanks(end));
      if (name == FAILED || !guess.standsAt(bytes, name)) {
        break;
      }
      int start = afterBlanks(name + guess.length());
      JsonKind found = kindAt(start);
      int quotes = found == JsonKind.TEXT ? 1 : 0;
      int next = afterScalar(found, start);
      if (next == FAILED || (quotes > 0 && hasEscape)) {
        break;
      }
      row.point(fields[place], found, shift + start + quotes, shift + next - quotes);
      end = next;
    }
    if (place > from) {
      row.texts().put(bytes, at, end - at);
      // Any plain kind tells the next scan to expect a comma.
      arrive(JsonKind.NULL, end);
    }
    return place;
  }

  @Override
  public boolean wasGuessed() {
    return wasGuessed;
  }

  @Override
  public String name() {
    return new String(bytes, nameStart, nameEnd - nameStart, UTF_8);
  }

  @Override
  public void skip() throws IOException {
    for (int outer = kind.holdsValues() ? depth - 1 : depth; depth > outer; ) {
      next();
    }
  }

  @Override
  public void copyTo(ByteSink out) throws IOException {
    if (kind.holdsValues()) {
      copyNested(out);
    } else if (kind != JsonKind.TEXT) {
      out.put(bytes, valueStart, at - valueStart);
    } else if (hasEscape) {
      copyByParser(valueStart, out);
    } else {
      out.put(bytes, valueStart + 1, at - valueStart - 2);
    }
  }

  private void copyNested(ByteSink out) throws IOException {
    held = valueStart;
    hasBlank = false;
    boolean anyEscape = false;
    for (int outer = depth - 1; depth > outer; ) {
      anyEscape |= next() == JsonKind.TEXT && hasEscape;
    }
    if (anyEscape || hasBlank) {
      copyByParser(held, out);
    } else {
      out.put(bytes, held, at - held);
    }
    held = -1;
  }

  private void copyByParser(int start, ByteSink out) throws IOException {
    try (JsonParser parser = JsonDocuments.FACTORY.createParser(bytes, start, at - start)) {
      parser.nextToken();
      new ParserCursor(parser).copyTo(out);
    }
  }

  /** Moves on by one value, or else stays where it is. */
  private boolean scan(@Nullable MemberName guess) {
    int next = afterBlanks(at);
    byte closing = closings[depth];
    if (bytes[next] == closing) {
      return close(next);
    }
    if (depth > 0 && !kind.holdsValues()) {
      next = after(',', next);
    }
    if (closing == '}' && next != FAILED) {
      wasGuessed = guess != null && guess.standsAt(bytes, next);
      next = guess != null && wasGuessed ? afterBlanks(next + guess.length()) : afterName(next);
    }
    return next != FAILED && scanValue(next);
  }

  private boolean close(int next) {
    if (depth > 0) {
      depth--;
      return arrive(JsonKind.NONE, next + 1);
    }
    failedAt = next;
    return rest == null && next == buffer.size() && arrive(JsonKind.NONE, next);
  }

  private boolean scanValue(int start) {
    valueStart = start;
    JsonKind found = kindAt(start);
    return found.holdsValues()
        ? open(found, found == JsonKind.OBJECT ? '}' : ']')
        : arrive(found, afterScalar(found, start));
  }

  private JsonKind kindAt(int start) {
    byte first = bytes[start];
    if (first < '[') {
      return first == '"' ? JsonKind.TEXT : JsonKind.NUMBER;
    }
    return switch (first) {
      case '{' -> JsonKind.OBJECT;
      case '[' -> JsonKind.ARRAY;
      case 'n' -> JsonKind.NULL;
      default -> JsonKind.BOOLEAN;
    };
  }

  private int afterScalar(JsonKind found, int start) {
    if (found == JsonKind.TEXT) {
      return afterText(start);
    }
    return found == JsonKind.NUMBER
        ? afterNumber(start)
        : afterWord(found == JsonKind.NULL ? NULL : bytes[start] == 't' ? TRUE : FALSE, start);
  }

  private boolean open(JsonKind opened, char closing) {
    if (++depth == closings.length) {
      throw new Unusual();
    }
    closings[depth] = (byte) closing;
    return arrive(opened, valueStart + 1);
  }

  private boolean arrive(JsonKind found, int end) {
    if (end == FAILED) {
      return false;
    }
    kind = found;
    at = end;
    return true;
  }

  private int afterBlanks(int start) {
    return bytes[start] > ' ' ? start : afterAnyBlanks(start);
  }

  private int afterAnyBlanks(int start) {
    int next = start;
    for (; isBlank(bytes[next]); next++) {
      hasBlank = true;
    }
    return next;
  }

  private int after(char mark, int start) {
    return bytes[start] == mark ? afterBlanks(start + 1) : fail(start);
  }

  private int afterName(int start) {
    int end = bytes[start] == '"' ? afterText(start) : fail(start);
    if (end == FAILED) {
      return FAILED;
    }
    if (hasEscape) {
      throw new Unusual();
    }
    nameStart = start + 1;
    nameEnd = end - 1;
    return after(':', afterBlanks(end));
  }

  private int afterText(int start) {
    hasEscape = false;
    for (int next = start + 1; ; next += Long.BYTES) {
      long marks = JsonTexts.specials(Words.get(bytes, next));
      if (marks != 0) {
        int special = next + Words.firstMarked(marks);
        return bytes[special] == '"' ? special + 1 : afterSpecialText(special);
      }
    }
  }

  private int afterSpecialText(int start) {
    int next = start;
    while (bytes[next] != '"') {
      if (bytes[next] == '\\') {
        int length = escapeLength(next);
        if (length == 0) {
          return fail(next);
        }
        hasEscape = true;
        next += length;
      } else if (bytes[next] >= 0 && bytes[next] < ' ') {
        return fail(next);
      } else {
        next++;
      }
    }
    return Utf8.isWellFormed(bytes, start, next - start) ? next + 1 : fail(start);
  }

  private int escapeLength(int start) {
    if (bytes[start + 1] != 'u') {
      return JsonTexts.ESCAPE_LETTERS.indexOf(bytes[start + 1]) < 0 ? 0 : 2;
    }
    int length = 2;
    while (length < 6 && HexFormat.isHexDigit(bytes[start + length])) {
      length++;
    }
    return length == 6 ? length : 0;
  }

  private int afterWord(byte[] word, int start) {
    return Words.startsWith(bytes, start, buffer.size(), word)
        ? ended(start + word.length)
        : fail(start);
  }

  private int afterNumber(int start) {
    int next = bytes[start] == '-' ? start + 1 : start;
    next = bytes[next] == '0' ? next + 1 : afterDigits(next);
    if (next != FAILED && bytes[next] == '.') {
      next = afterDigits(next + 1);
    }
    if (next != FAILED && (bytes[next] == 'e' || bytes[next] == 'E')) {
      next = afterDigits(bytes[next + 1] == '+' || bytes[next + 1] == '-' ? next + 2 : next + 1);
    }
    return next == FAILED ? FAILED : next - start > LONGEST_NUMBER ? fail(start) : ended(next);
  }

  private int afterDigits(int start) {
    int next = start;
    while (bytes[next] >= '0' && bytes[next] <= '9') {
      next++;
    }
    return next > start ? next : fail(start);
  }

  /** A number or a word is whole only if something that may follow it does. */
  private int ended(int end) {
    byte mark = bytes[end];
    boolean isWhole =
        depth > 0 ? mark == ',' || mark == closings[depth] : rest == null && end == buffer.size();
    return isWhole || isBlank(mark) ? end : fail(end);
  }

  private int fail(int place) {
    failedAt = place;
    return FAILED;
  }

  private static boolean isBlank(byte mark) {
    return mark == ' ' || mark == '\n' || mark == '\r' || mark == '\t';
  }

  private void readMore() throws IOException {
    int dropped = held < 0 ? at : held;
    int kept = buffer.size() - dropped;
    if (rest == null || failedAt + LOOKAHEAD < buffer.size() || kept > MOST_HELD_BYTES) {
      throw new Unusual();
    }
    System.arraycopy(bytes, dropped, bytes, 0, kept);
    at -= dropped;
    held = held < 0 ? held : 0;
    buffer.setSize(kept);
    int wanted = Math.max(READ_BYTES, kept);
    int count = rest.readNBytes(buffer.reserve(wanted), kept, wanted);
    rest = count < wanted ? null : rest;
    buffer.setSize(kept + count);
    seal();
  }

  private void seal() {
    bytes = buffer.reserve(0);
    bytes[buffer.size()] = 0;
  }
}
