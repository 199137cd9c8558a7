package io.mainbeam.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.file.PartStream;
import io.mainbeam.connector.file.RowEncoder;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.util.List;

/** Joins the text of a row's cells into a line, enclosing those that would be misread. */
final class LineEncoder implements RowEncoder {
  /** When a cell that is not empty is enclosed. */
  enum Quoting {
    NEVER,
    IF_NEEDED,
    ALWAYS
  }

  private final Quoting[] quotings;
  private final byte[] lineEnd;
  private final byte[] separator;
  private final byte[] enclosure;
  private final long separatorStarts;
  private final long enclosureStarts;

  LineEncoder(Dialect dialect) {
    this(dialect, List.of(), "\n");
  }

  /** A cell without a quoting of its own is enclosed if needed. */
  LineEncoder(Dialect dialect, List<Quoting> quotings, String lineEnd) {
    this.quotings = quotings.toArray(Quoting[]::new);
    this.lineEnd = lineEnd.getBytes(UTF_8);
    separator = dialect.separator().getBytes(UTF_8);
    enclosure = dialect.enclosure().getBytes(UTF_8);
    separatorStarts = Words.repeat(separator.length == 0 ? 0 : separator[0]);
    enclosureStarts = Words.repeat(enclosure.length == 0 ? 0 : enclosure[0]);
  }

  /** Null is written as an empty cell. */
  @Override
  public void encode(Vector[] cells, int row, ByteSink out) {
    encode(cells, row, quotings, out);
  }

  /** Looks for marks a column at a time, as most columns have none. */
  @Override
  public void encodeAll(Vector[] cells, int from, int to, PartStream part) {
    Quoting[] needed = new Quoting[cells.length];
    for (int cell = 0; cell < cells.length; cell++) {
      Quoting quoting = quotingOf(cell, quotings);
      needed[cell] =
          enclosure.length == 0
                  || (quoting == Quoting.IF_NEEDED && !mayHoldMark(cells[cell], from, to))
              ? Quoting.NEVER
              : quoting;
    }
    for (int row = from; row < to; row++) {
      encode(cells, row, needed, part.nextRow());
    }
  }

  private static Quoting quotingOf(int cell, Quoting[] listed) {
    return cell < listed.length ? listed[cell] : Quoting.IF_NEEDED;
  }

  private void encode(Vector[] cells, int row, Quoting[] listed, ByteSink out) {
    for (int cell = 0; cell < cells.length; cell++) {
      if (cell > 0) {
        put(separator, out);
      }
      byte[] text = cells[cell].heap();
      int start = cells[cell].start(row);
      int end = cells[cell].end(row);
      Quoting quoting = quotingOf(cell, listed);
      if (quoting != Quoting.NEVER
          && enclosure.length > 0
          && (quoting == Quoting.ALWAYS ? end > start : holdsMark(text, start, end))) {
        putEnclosed(text, start, end, out);
      } else {
        out.put(text, start, end - start);
      }
    }
    put(lineEnd, out);
  }

  private static void put(byte[] mark, ByteSink out) {
    if (mark.length == 1) {
      out.put(mark[0]);
    } else {
      out.put(mark);
    }
  }

  private boolean mayHoldMark(Vector cells, int from, int to) {
    if (to > from && cells.isContiguous(from, to)) {
      return findPossibleMark(cells.heap(), cells.start(from), cells.end(to - 1))
          < cells.end(to - 1);
    }
    // No branch depends on what follows a cell, which the processor could not predict.
    byte[] text = cells.heap();
    long marks = 0;
    for (int row = from; row < to; row++) {
      int at = cells.start(row);
      int end = cells.end(row);
      for (; end - at > Long.BYTES; at += Long.BYTES) {
        marks |= possibleMarks(Words.get(text, at));
      }
      marks |= Words.lowest(possibleMarks(Words.from(text, at)), end - at);
    }
    return marks != 0;
  }

  private long possibleMarks(long word) {
    return Words.matches(word, separatorStarts)
        | Words.matches(word, enclosureStarts)
        | Dialect.possibleLineBreaks(word);
  }

  /** Gives {@code end} or more if there is none. */
  private int findPossibleMark(byte[] text, int start, int end) {
    for (int at = start; at < end; at += Long.BYTES) {
      long marks = possibleMarks(Words.from(text, at));
      if (marks != 0) {
        return at + Words.firstMarked(marks);
      }
    }
    return end;
  }

  private boolean holdsMark(byte[] text, int start, int end) {
    for (int at = findPossibleMark(text, start, end);
        at < end;
        at = findPossibleMark(text, at + 1, end)) {
      if (Dialect.isLineBreak(text[at])
          || Words.startsWith(text, at, end, enclosure)
          || (separator.length > 0 && Words.startsWith(text, at, end, separator))) {
        return true;
      }
    }
    return false;
  }

  // Each mark shifts the rest of its word, which is quick even where they are as dense as in JSON.
  private void putDoubling(byte[] text, int start, int end, ByteSink out) {
    byte[] target = out.reserve(2L * (end - start));
    int shift = out.size() - start;
    for (int at = start; at < end; at += Long.BYTES) {
      long word = Words.upTo(text, at, end);
      Words.set(target, shift + at, word);
      for (long marks = Words.allMatches(word, enclosureStarts); marks != 0; marks &= marks - 1) {
        int place = Words.firstMarked(marks);
        Words.set(target, ++shift + at + place, word >>> (Byte.SIZE * place));
      }
    }
    out.setSize(shift + end);
  }

  private void putEnclosed(byte[] text, int start, int end, ByteSink out) {
    out.put(enclosure);
    if (enclosure.length == 1 && enclosure[0] != 0) {
      putDoubling(text, start, end, out);
    } else {
      int from = start;
      for (int found;
          (found = Words.indexOf(text, from, end, enclosure)) >= 0;
          from = found + enclosure.length) {
        out.put(text, from, found + enclosure.length - from);
        out.put(enclosure);
      }
      out.put(text, from, end - from);
    }
    out.put(enclosure);
  }
}
