package io.mainbeam.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.Spans;
import io.mainbeam.value.Texts;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one record into cells, in place. Either byte of a CRLF ends a record, so the pair leaves an
 * empty line behind, and nothing needs to look ahead for it.
 */
final class Tokenizer {
  /**
   * The room that the bytes need after their limit, for the sentinel and a window read across it.
   */
  static final int PADDING = Long.SIZE + Long.BYTES;

  /** Stands at the limit, where it ends a search without a test of bounds. */
  static final byte SENTINEL = '\n';

  enum Outcome {
    RECORD,
    BLANK_LINE,
    INCOMPLETE,
    TEXT_AFTER_QUOTE,
    QUOTE_NEVER_CLOSED;

    boolean isComplete() {
      return this == RECORD || this == BLANK_LINE;
    }
  }

  private static final int NO_BYTE = 1 << Byte.SIZE;

  private final byte[] separator;
  private final byte[] enclosure;
  private final byte[] escape;
  private final int separatorStart;
  private final int enclosureStart;
  private final long separatorStarts;
  private final long enclosureStarts;
  private final long[] cells;
  private final int[] cellsWithDoubledQuotes;
  private int doubledCount;
  private int cellCount;
  private int stop;
  private final int expectedWidth;
  private boolean hasSurplusCell;

  /** Where the 64 bytes start whose possible cell ends are the bits of {@code windowMarks}. */
  private int window = -Long.SIZE;

  private long windowMarks;

  /**
   * Keeps the spans of the first {@code width} cells, and only counts the others.
   *
   * @param expectedWidth at least {@code width}; a non-blank cell beyond it is a surplus cell
   */
  Tokenizer(Dialect dialect, int width, int expectedWidth) {
    this.expectedWidth = expectedWidth;
    separator = dialect.separator().getBytes(UTF_8);
    enclosure = dialect.enclosure().getBytes(UTF_8);
    escape = dialect.escape().getBytes(UTF_8);
    separatorStart = separator.length > 0 ? separator[0] : NO_BYTE;
    enclosureStart = dialect.encloses() ? enclosure[0] : NO_BYTE;
    separatorStarts = Words.repeat((byte) separatorStart);
    enclosureStarts = Words.repeat((byte) enclosureStart);
    cells = new long[width];
    cellsWithDoubledQuotes = new int[width];
  }

  /** Must follow any change to bytes that have not been read yet. */
  void forgetBytes() {
    window = -Long.SIZE;
  }

  /** The cells of the last record, as {@link Vector#span}s. */
  long[] cells() {
    return cells;
  }

  int cellCount() {
    return cellCount;
  }

  /** Whether the last record has a non-blank cell beyond the expected width. */
  boolean hasSurplusCell() {
    return hasSurplusCell;
  }

  /** Where the last record ended, at its line break, or where it went wrong. */
  int stop() {
    return stop;
  }

  /**
   * Reads the record at {@code start}. It changes the bytes only once it has the whole record, so
   * an incomplete one can be read again.
   *
   * @param isLast whether the file ends at {@code limit}
   * @param insideQuotes whether {@code start} is within an enclosed cell, not at a record's start
   */
  Outcome read(byte[] bytes, int start, int limit, boolean isLast, boolean insideQuotes) {
    long[] spans = cells;
    doubledCount = 0;
    hasSurplusCell = false;
    int count = 0;
    int at = start;
    while (true) {
      int textStart = at;
      int textEnd;
      boolean resumes = insideQuotes && count == 0;
      if (resumes
          || (bytes[at] == enclosureStart && Words.startsWith(bytes, at, limit, enclosure))) {
        textStart += resumes ? 0 : enclosure.length;
        textEnd =
            escape.length == 0
                ? findClosingQuote(bytes, textStart, limit, count)
                : findEnd(bytes, textStart, limit, count, true);
        if (textEnd < 0) {
          stop = at;
          return isLast ? Outcome.QUOTE_NEVER_CLOSED : Outcome.INCOMPLETE;
        }
        at = skipBlanks(bytes, textEnd + enclosure.length, limit);
        if (!Dialect.isLineBreak(bytes[at]) && !isSeparator(bytes, at, limit)) {
          stop = at;
          boolean mayBeCutMark =
              !isLast && limit - at < Math.max(separator.length, enclosure.length);
          return mayBeCutMark ? Outcome.INCOMPLETE : Outcome.TEXT_AFTER_QUOTE;
        }
      } else {
        at =
            escape.length == 0
                ? findCellEnd(bytes, at, limit)
                : findEnd(bytes, at, limit, count, false);
        textEnd = at;
      }
      if (count < spans.length) {
        spans[count] = Vector.span(textStart, textEnd - textStart);
      } else if (count >= expectedWidth) {
        hasSurplusCell |= !Texts.isBlank(bytes, textStart, textEnd);
      }
      count++;
      if (bytes[at] != separatorStart) {
        break;
      }
      at += separator.length;
    }
    if (at == limit && !isLast) {
      return Outcome.INCOMPLETE;
    }
    stop = at;
    cellCount = count;
    for (int i = 0; i < doubledCount; i++) {
      undouble(bytes, cellsWithDoubledQuotes[i]);
    }
    return count == 1 && Texts.isBlank(bytes, start, at) ? Outcome.BLANK_LINE : Outcome.RECORD;
  }

  /** The first place within an enclosed cell that may be more than text, or {@code limit}. */
  int findMarkStart(byte[] bytes, int from, int limit) {
    return escape.length == 0 ? findEnclosureStart(bytes, from, limit) : from;
  }

  /**
   * The slow search of a dialect with an escape: for a cell's end, or for its closing quote or -1.
   */
  private int findEnd(byte[] bytes, int from, int limit, int cell, boolean isEnclosed) {
    boolean escapes = false;
    int at = from;
    while (at < limit) {
      byte[] mark = escapedMark(bytes, at, limit, isEnclosed);
      if (mark != null) {
        escapes = true;
        at += prefixLength(bytes, at, limit) + mark.length;
      } else if (isEnclosed
          ? Words.startsWith(bytes, at, limit, enclosure)
          : isSeparator(bytes, at, limit) || Dialect.isLineBreak(bytes[at])) {
        break;
      } else {
        at++;
      }
    }
    if (escapes && cell < cells.length) {
      cellsWithDoubledQuotes[doubledCount++] = isEnclosed ? cell : ~cell;
    }
    return isEnclosed && at == limit ? -1 : at;
  }

  /** The mark that stands here as text, after an escape or as a doubled quote, or null. */
  private byte @Nullable [] escapedMark(byte[] bytes, int at, int end, boolean isEnclosed) {
    if (escape.length > 0 && Words.startsWith(bytes, at, end, escape)) {
      for (byte[] mark : new byte[][] {escape, enclosure, separator}) {
        if (mark.length > 0 && Words.startsWith(bytes, at + escape.length, end, mark)) {
          return mark;
        }
      }
      return null;
    }
    return isEnclosed
            && Words.startsWith(bytes, at, end, enclosure)
            && Words.startsWith(bytes, at + enclosure.length, end, enclosure)
        ? enclosure
        : null;
  }

  private int prefixLength(byte[] bytes, int at, int end) {
    return escape.length > 0 && Words.startsWith(bytes, at, end, escape)
        ? escape.length
        : enclosure.length;
  }

  /** Where the enclosure's first byte next stands, or {@code limit}. */
  private int findEnclosureStart(byte[] bytes, int from, int limit) {
    for (int at = from; at < limit; at += Long.BYTES) {
      long marks = Words.matches(Words.get(bytes, at), enclosureStarts);
      if (marks != 0) {
        return Math.min(limit, at + Words.firstMarked(marks));
      }
    }
    return limit;
  }

  private int findCellEnd(byte[] bytes, int from, int limit) {
    int at = from;
    while (true) {
      if (at < window || at - window >= Long.SIZE) {
        markWindow(bytes, at);
      }
      long ahead = windowMarks >>> (at - window);
      if (ahead == 0) {
        at = window + Long.SIZE;
        continue;
      }
      at += Long.numberOfTrailingZeros(ahead);
      if (isSeparator(bytes, at, limit) || Dialect.isLineBreak(bytes[at])) {
        return at;
      }
      at++;
    }
  }

  /**
   * Marks many cells' ends at once, with no branch on a cell's length, which the processor could
   * not predict.
   */
  private void markWindow(byte[] bytes, int start) {
    long marks = 0;
    for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
      long word = Words.get(bytes, start + offset);
      marks |=
          Words.gatherMarks(Words.matches(word, separatorStarts) | Dialect.possibleLineBreaks(word))
              << offset;
    }
    window = start;
    windowMarks = marks;
  }

  private int findClosingQuote(byte[] bytes, int from, int limit, int cell) {
    boolean doubled = false;
    for (int at = findEnclosureStart(bytes, from, limit);
        at < limit;
        at = findEnclosureStart(bytes, at, limit)) {
      if (!Words.startsWith(bytes, at, limit, enclosure)) {
        at++;
      } else if (Words.startsWith(bytes, at + enclosure.length, limit, enclosure)) {
        doubled = true;
        at += 2 * enclosure.length;
      } else {
        if (doubled && cell < cells.length) {
          cellsWithDoubledQuotes[doubledCount++] = cell;
        }
        return at;
      }
    }
    return -1;
  }

  private int skipBlanks(byte[] bytes, int from, int limit) {
    int at = from;
    while ((bytes[at] == ' ' || bytes[at] == '\t') && !isSeparator(bytes, at, limit)) {
      at++;
    }
    return at;
  }

  private boolean isSeparator(byte[] bytes, int at, int limit) {
    return bytes[at] == separatorStart
        && (separator.length == 1 || Words.startsWith(bytes, at, limit, separator));
  }

  /** A cell that is not enclosed is given as the complement of its number. */
  private void undouble(byte[] bytes, int marked) {
    int cell = marked < 0 ? ~marked : marked;
    int start = Spans.start(cells[cell]);
    int end = Spans.end(cells[cell]);
    int to = start;
    for (int from = start; from < end; ) {
      byte[] mark = escapedMark(bytes, from, end, marked >= 0);
      if (mark != null) {
        from += prefixLength(bytes, from, end) + mark.length;
        System.arraycopy(mark, 0, bytes, to, mark.length);
        to += mark.length;
      } else {
        bytes[to++] = bytes[from++];
      }
    }
    // What is left over could be half a character, and the encoding is checked later.
    Arrays.fill(bytes, to, end, (byte) ' ');
    cells[cell] = Vector.span(start, to - start);
  }
}
