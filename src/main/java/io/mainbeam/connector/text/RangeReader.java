package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.text.Tokenizer.Outcome;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.Spans;
import io.mainbeam.value.Texts;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Turns a range's records into blocks whose cells point into the cursor's buffer. */
final class RangeReader {
  private final TextRange range;
  private final TextFile file;
  private final Source.Receiver receiver;
  private final int width;
  private final int expectedWidth;
  private final int[] columns;
  private final int[] wantedCells;
  private final long[][] spans;
  private final boolean[] @Nullable [] nulls;
  private final long[] positions;
  private final boolean blankIsEmpty;
  private final byte @Nullable [] enclosureOfEmptyText;
  private int rows;
  private long shortLines;
  private long surplusRecords;

  /** The deferred width errors of the block's rows, if it has any. */
  private @Nullable String @Nullable [] widthErrors;

  RangeReader(TextRange range, int[] columns, int blockRows, Source.Receiver receiver) {
    this.range = range;
    this.columns = columns;
    this.receiver = receiver;
    file = range.file();
    width = file.layout().fields().size();
    expectedWidth = file.expectedWidth();
    wantedCells = Arrays.stream(columns).filter(column -> column < width).toArray();
    // The buffer holds few records of a wide file.
    long mostRecords =
        1 + Math.min(range.estimatedSize(), file.layout().bufferBytes()) / Math.max(1, width);
    positions = new long[(int) Math.min(blockRows, mostRecords)];
    spans = new long[wantedCells.length][positions.length];
    nulls = new boolean[wantedCells.length][];
    TextLayout.EmptyCells emptyCells = file.layout().options().emptyCells();
    blankIsEmpty = emptyCells == TextLayout.EmptyCells.BLANK_IS_EMPTY;
    enclosureOfEmptyText =
        emptyCells == TextLayout.EmptyCells.NULL_UNLESS_ENCLOSED
            ? file.layout().dialect().enclosure().getBytes(UTF_8)
            : null;
  }

  void read() throws IOException {
    long start = range.syncPoint();
    if (start == TextRange.NONE) {
      return;
    }
    long stop = range.stopPoint();
    try (RecordCursor cursor = RecordCursor.atLineFrom(file, start)) {
      // Only a malformed record further on can make a cursor miss the stop: it then reads on to
      // report it.
      while (cursor.offset() != stop && !cursor.isAtEnd()) {
        Outcome outcome = collect(cursor, stop);
        emit(cursor);
        if (!outcome.isComplete() && !(outcome == Outcome.INCOMPLETE && cursor.fill())) {
          throw cursor.failure(outcome);
        }
      }
    }
    if (shortLines > 0) {
      receiver.note("short lines padded", shortLines);
    }
    if (surplusRecords > 0) {
      receiver.note("records with surplus cells", surplusRecords);
    }
  }

  /** Adds records until the block is full, or the buffer or the range is used up. */
  private Outcome collect(RecordCursor cursor, long stop) throws IOException {
    Outcome outcome;
    do {
      long offset = cursor.offset();
      outcome = cursor.nextInBuffer();
      if (outcome == Outcome.RECORD) {
        if (cursor.cellCount() != expectedWidth) {
          checkWidth(cursor, offset);
        }
        addCells(cursor.bytes(), cursor.cells(), cursor.cellCount());
        positions[rows++] = offset;
      }
    } while (outcome.isComplete()
        && rows < positions.length
        && cursor.offset() != stop
        && !cursor.isAtEnd());
    return outcome;
  }

  private void checkWidth(RecordCursor cursor, long offset) throws IOException {
    if (cursor.cellCount() < expectedWidth) {
      shortLines++;
      if (cursor.isUnterminated() && !cursor.isBlankRecord() && !file.layout().isGlimpse()) {
        RecordWidth.checkTruncation(file, offset, cursor.cellCount());
      }
    } else if (cursor.hasSurplusCell()) {
      String problem = RecordWidth.describeSurplus(file, cursor.cellCount());
      if (!file.layout().options().defersWidthErrors()) {
        // An error in an earlier row is reported first.
        emit(cursor);
        throw file.error(offset, problem).withFix(RecordWidth.SURPLUS_CELL_FIX);
      }
      if (widthErrors == null) {
        widthErrors = new String[positions.length];
      }
      widthErrors[rows] = problem;
      surplusRecords++;
    }
  }

  private void addCells(byte[] bytes, long[] cells, int count) {
    for (int i = 0; i < wantedCells.length; i++) {
      int cell = wantedCells[i];
      if (cell < count && !isNull(bytes, cells[cell])) {
        long span = cells[cell];
        spans[i][rows] =
            blankIsEmpty
                    && bytes[Spans.start(span)] <= ' '
                    && Texts.isBlank(bytes, Spans.start(span), Spans.end(span))
                ? 0
                : span;
      } else {
        addNull(i);
      }
    }
  }

  // An empty cell that was enclosed starts at its closing quote.
  private boolean isNull(byte[] bytes, long span) {
    byte[] enclosure = enclosureOfEmptyText;
    int start = Spans.start(span);
    return enclosure != null
        && start == Spans.end(span)
        && (enclosure.length == 0 || !Words.startsWith(bytes, start, bytes.length, enclosure));
  }

  private Vector toUtf8(Vector cells, Charset charset) {
    VectorBuilder out = new VectorBuilder(STRING, rows);
    for (int row = 0; row < rows; row++) {
      if (Words.isAscii(cells.heap(), cells.start(row), cells.end(row))) {
        out.add(cells, row);
      } else {
        STRING.write(new String(cells.heap(), cells.start(row), cells.length(row), charset), out);
      }
    }
    return out.build();
  }

  private void addNull(int wanted) {
    if (nulls[wanted] == null) {
      nulls[wanted] = new boolean[positions.length];
    }
    nulls[wanted][rows] = true;
    spans[wanted][rows] = 0;
  }

  private void emit(RecordCursor cursor) {
    if (rows == 0) {
      return;
    }
    boolean isUtf8 = cursor.checkEncoding();
    Vector[] vectors = new Vector[columns.length];
    int wanted = 0;
    for (int i = 0; i < vectors.length; i++) {
      if (columns[i] == file.layout().columnCount()) {
        vectors[i] = Vector.ofLongs(positions);
      } else if (columns[i] == width) {
        vectors[i] =
            STRING.vectorOf(
                widthErrors == null
                    ? Collections.nCopies(rows, null)
                    : Arrays.asList(widthErrors).subList(0, rows));
      } else {
        Vector cells = Vector.ofSpans(spans[wanted], cursor.bytes(), nulls[wanted]);
        vectors[i] = isUtf8 ? cells : toUtf8(cells, cursor.charset());
        wanted++;
      }
    }
    receiver.accept(new Block(vectors, rows, row -> file.locate(positions[row])));
    Arrays.fill(nulls, null);
    widthErrors = null;
    rows = 0;
  }
}
