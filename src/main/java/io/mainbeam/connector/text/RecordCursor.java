package io.mainbeam.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.text.Tokenizer.Outcome;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Spans;
import io.mainbeam.value.Texts;
import io.mainbeam.value.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Walks over a file's records through one buffer. Cells stay valid until it is next filled. */
final class RecordCursor implements Closeable {
  private static final byte[] UTF_8_MARK = HexFormat.of().parseHex("efbbbf");
  private static final List<byte[]> UTF_16_MARKS =
      List.of(HexFormat.of().parseHex("fffe"), HexFormat.of().parseHex("feff"));

  private final TextFile file;
  private final Tokenizer tokenizer;
  private final InputStream stream;
  private final Charset charset;
  private final LineRules lines;
  private final boolean takesAllLines;
  private boolean followsReturn;
  private byte[] bytes;
  private long bufferOffset;
  private int position;
  private int limit;
  private int checkedUpTo;
  private boolean isLast;

  RecordCursor(TextFile file, long offset) throws IOException {
    this(file, offset, file.layout().fields().size());
  }

  /** A cursor that keeps the first {@code keptCells} cells of each record. */
  RecordCursor(TextFile file, long offset, int keptCells) throws IOException {
    this.file = file;
    TextLayout layout = file.layout();
    charset = file.charset();
    lines = layout.lines();
    takesAllLines = lines.filters().isEmpty() && !lines.keepsEmpty();
    tokenizer = new Tokenizer(layout.dialect(), keptCells, file.expectedWidth());
    long wanted = Math.max(UTF_8_MARK.length, file.estimatedSize() - offset + 1);
    bytes = new byte[(int) Math.min(layout.bufferBytes(), wanted) + Tokenizer.PADDING];
    bytes[0] = Tokenizer.SENTINEL;
    bufferOffset = offset;
    stream = file.open(offset);
  }

  /** A cursor at the first line that starts at or after an offset. */
  static RecordCursor atLineFrom(TextFile file, long offset) throws IOException {
    RecordCursor cursor = new RecordCursor(file, Math.max(0, offset - 1));
    try {
      cursor.skipLine(offset == 0 ? 0 : Long.MAX_VALUE);
    } catch (IOException | RuntimeException e) {
      cursor.close();
      throw e;
    }
    return cursor;
  }

  Charset charset() {
    return charset;
  }

  /** The kept cells of the last record. */
  List<String> texts() {
    return Arrays.stream(cells(), 0, Math.min(cellCount(), cells().length))
        .mapToObj(span -> text(Spans.start(span), Spans.end(span)))
        .toList();
  }

  byte[] bytes() {
    return bytes;
  }

  long[] cells() {
    return tokenizer.cells();
  }

  int cellCount() {
    return tokenizer.cellCount();
  }

  boolean hasSurplusCell() {
    return tokenizer.hasSurplusCell();
  }

  /** Whether the last record is a blank line, which the line rules may keep as a record. */
  boolean isBlankRecord() {
    return cellCount() == 1 && Texts.isBlank(bytes, Spans.start(cells()[0]), Spans.end(cells()[0]));
  }

  /** Whether the file ends in the last record, before any line terminator. */
  boolean isUnterminated() {
    return isLast && tokenizer.stop() == limit;
  }

  /** Where the next record starts. */
  long offset() {
    return bufferOffset + position;
  }

  boolean isAtEnd() {
    return isLast && position == limit;
  }

  /** Reads the next record if the buffer holds all of it. */
  Outcome nextInBuffer() {
    return read(false);
  }

  /** Reads the next record. It is incomplete only if it passes the record limit. */
  Outcome next() throws IOException {
    return readWhole(false);
  }

  /** Reads to the end of the record, supposing that the cursor is within an enclosed cell. */
  Outcome finishEnclosedRecord() throws IOException {
    // Most files hold no quotes at all, so pass over plain text without growing the buffer for it.
    long tooFar = offset() + file.layout().quoteReach();
    position = tokenizer.findMarkStart(bytes, position, limit);
    while (position == limit && !isLast) {
      if (offset() >= tooFar) {
        return Outcome.INCOMPLETE;
      }
      fill();
      position = tokenizer.findMarkStart(bytes, position, limit);
    }
    return readWhole(true);
  }

  /** Moves past the next line break, or stops without one at {@code end}. */
  void skipLine(long end) throws IOException {
    while (offset() < end && !isAtEnd()) {
      if (position == limit) {
        fill();
      } else if (Dialect.isLineBreak(bytes[position++])) {
        followsReturn = bytes[position - 1] == '\r';
        return;
      }
    }
  }

  /** Reads more after what is still unread, or gives false if that has reached the record limit. */
  boolean fill() throws IOException {
    int kept = limit - position;
    int capacity = bytes.length - Tokenizer.PADDING;
    if (kept == capacity) {
      if (capacity >= file.layout().recordLimit()) {
        return false;
      }
      capacity = Math.min(2 * capacity, file.layout().recordLimit());
      bytes = Arrays.copyOf(bytes, capacity + Tokenizer.PADDING);
    }
    System.arraycopy(bytes, position, bytes, 0, kept);
    bufferOffset += position;
    position = 0;
    checkedUpTo = 0;
    try {
      limit = kept + stream.readNBytes(bytes, kept, capacity - kept);
    } catch (CharacterCodingException e) {
      throw Charsets.undecodable(file.path(), file.layout().options().charset());
    }
    isLast = limit < capacity;
    bytes[limit] = Tokenizer.SENTINEL;
    tokenizer.forgetBytes();
    if (bufferOffset == 0) {
      skipByteOrderMark();
    }
    return true;
  }

  /**
   * Fails unless the records read since the last check, or the last fill, fit the encoding.
   *
   * @return whether they are UTF-8 as they stand
   */
  boolean checkEncoding() {
    int from = checkedUpTo;
    checkedUpTo = position;
    if (Words.isAscii(bytes, from, position)
        || (charset.equals(UTF_8) && Words.isUtf8(bytes, from, position))) {
      return true;
    }
    ByteBuffer text = ByteBuffer.wrap(bytes, from, position - from);
    if (charset.newDecoder().decode(text, CharBuffer.allocate(position - from), true).isError()) {
      throw wrongEncoding(
          bufferOffset + text.position(),
          "the byte 0x%02X is not valid %s".formatted(bytes[text.position()], charset));
    }
    return false;
  }

  /** The user's view of an outcome that gave no record. */
  MainBeamException failure(Outcome outcome) {
    String enclosure = file.layout().dialect().enclosure();
    String quoting =
        "double each %s inside an enclosed cell, or leave the enclosure empty if the file uses none"
            .formatted(enclosure);
    return switch (outcome) {
      case TEXT_AFTER_QUOTE ->
          file.error(
                  bufferOffset + tokenizer.stop(),
                  "there is text after a closing quote: "
                      + MainBeamException.quote(lineFrom(tokenizer.stop())))
              .withFix(quoting);
      case QUOTE_NEVER_CLOSED ->
          file.error(
                  bufferOffset + tokenizer.stop(),
                  "a quote is never closed: " + MainBeamException.quote(lineFrom(tokenizer.stop())))
              .withFix("close it, " + quoting);
      case INCOMPLETE ->
          file.error(
                  offset(),
                  "the record passes the limit of %s MB"
                      .formatted(file.layout().recordLimit() >> 20))
              .withFix(
                  "look on that line for a quote that is never closed, or for missing line breaks");
      case RECORD, BLANK_LINE -> throw new IllegalArgumentException(outcome.name());
    };
  }

  /** The line that the next record starts with, as far as the buffer holds it. */
  String upcomingLine() {
    return lineFrom(position);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private Outcome readWhole(boolean insideQuotes) throws IOException {
    Outcome outcome = read(insideQuotes);
    while (outcome == Outcome.INCOMPLETE && fill()) {
      outcome = read(insideQuotes);
    }
    return outcome;
  }

  private Outcome read(boolean insideQuotes) {
    return takesAllLines || insideQuotes ? tokenize(insideQuotes) : readByRules();
  }

  private Outcome tokenize(boolean insideQuotes) {
    Outcome outcome = tokenizer.read(bytes, position, limit, isLast, insideQuotes);
    if (outcome.isComplete()) {
      passLineBreak(tokenizer.stop());
    }
    return outcome;
  }

  private Outcome readByRules() {
    if (position == limit) {
      return isLast ? Outcome.BLANK_LINE : Outcome.INCOMPLETE;
    }
    if (followsReturn && bytes[position] == '\n') {
      passLineBreak(position);
      return Outcome.BLANK_LINE;
    }
    boolean isKept = true;
    if (!lines.filters().isEmpty()) {
      int end = lineEnd(position);
      if (end == limit && !isLast) {
        return Outcome.INCOMPLETE;
      }
      LineRules.Verdict verdict = lines.judge(text(position, end));
      isKept = verdict == LineRules.Verdict.KEEP;
      if (verdict == LineRules.Verdict.STOP) {
        limit = position;
        isLast = true;
        return Outcome.BLANK_LINE;
      }
      if (!isKept && !lines.dropsWholeRecords()) {
        passLineBreak(end);
        return Outcome.BLANK_LINE;
      }
    }
    Outcome outcome = tokenize(false);
    if (!outcome.isComplete()) {
      return outcome;
    }
    return isKept && (lines.keepsEmpty() || outcome == Outcome.RECORD)
        ? Outcome.RECORD
        : Outcome.BLANK_LINE;
  }

  private void passLineBreak(int at) {
    followsReturn = bytes[at] == '\r';
    position = Math.min(limit, at + 1);
  }

  private String text(int start, int end) {
    return new String(bytes, start, end - start, charset);
  }

  private String lineFrom(int start) {
    return text(start, lineEnd(start));
  }

  private int lineEnd(int start) {
    int end = start;
    while (!Dialect.isLineBreak(bytes[end])) {
      end++;
    }
    return end;
  }

  private void skipByteOrderMark() {
    if (UTF_16_MARKS.stream().anyMatch(mark -> Words.startsWith(bytes, 0, limit, mark))) {
      throw wrongEncoding(0, "the file starts with the byte order mark of UTF-16");
    }
    if (Words.startsWith(bytes, 0, limit, UTF_8_MARK)) {
      if (!charset.equals(UTF_8)) {
        throw wrongEncoding(
            0, "the file starts with the byte order mark of UTF-8, but is read as " + charset);
      }
      position = UTF_8_MARK.length;
    }
  }

  private MainBeamException wrongEncoding(long offset, String problem) {
    return file.error(offset, problem)
        .withFix(
            "save the file as %s, or set its encoding if the transform has that setting"
                .formatted(charset));
  }
}
