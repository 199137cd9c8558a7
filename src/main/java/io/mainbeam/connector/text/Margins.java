package io.mainbeam.connector.text;

import io.mainbeam.connector.text.Tokenizer.Outcome;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds where a file's header ends and its footer starts. */
final class Margins {
  private static final int FIRST_TAIL_BYTES = 16 << 10;

  /** Header lines beyond this count are not checked, except for the last. */
  private static final int MAX_HEADER_LINES = 32;

  /** A header with more columns than this beyond the fields is read twice. */
  private static final int EXTRA_HEADER_CELLS = 64;

  private Margins() {}

  /** The file without its header and footer. */
  static TextFile cutOff(TextFile whole) throws IOException {
    LineRules lines = whole.layout().lines();
    TextFile file =
        lines.headers() > 0
            ? withoutHeader(whole, whole.layout().fields().size() + EXTRA_HEADER_CELLS)
            : whole;
    return lines.footers() > 0 ? file.withEnd(footerStart(file)) : file;
  }

  private static TextFile withoutHeader(TextFile file, int keptCells) throws IOException {
    TextLayout layout = file.layout();
    List<List<String>> headerLines = new ArrayList<>();
    int lastWidth = 0;
    try (RecordCursor cursor =
        new RecordCursor(
            file.with(layout.with(layout.dialect(), layout.lines().unfiltered())), 0, keptCells)) {
      for (int left = layout.lines().headers(); left > 0 && !cursor.isAtEnd(); ) {
        Outcome outcome = cursor.next();
        if (outcome == Outcome.INCOMPLETE) {
          throw cursor.failure(outcome);
        }
        if (outcome != Outcome.BLANK_LINE) {
          left--;
          if (headerLines.size() == MAX_HEADER_LINES) {
            headerLines.remove(MAX_HEADER_LINES - 1);
          }
          headerLines.add(outcome == Outcome.RECORD ? cursor.texts() : List.of());
          lastWidth = outcome == Outcome.RECORD ? cursor.cellCount() : 0;
        }
        // A title is free text, whose quotes need not pair.
        if (!outcome.isComplete()) {
          cursor.skipLine(Long.MAX_VALUE);
        }
      }
      if (lastWidth <= keptCells) {
        return new TextFile(
            file.store(), file.info(), layout, cursor.offset(), file.end(), headerLines, lastWidth);
      }
    }
    return withoutHeader(file, lastWidth);
  }

  /**
   * Counts plain lines from the end, in ever longer tails, or in all of a file that cannot be
   * split.
   */
  private static long footerStart(TextFile file) throws IOException {
    LineRules rules = file.layout().lines();
    TextFile lines = file.with(file.layout().with(file.layout().dialect().forWholeLines(), rules));
    for (long tail = FIRST_TAIL_BYTES; ; tail *= 2) {
      long from =
          file.isSplittable() ? Math.max(file.start(), file.info().size() - tail) : file.start();
      Deque<Long> starts = new ArrayDeque<>();
      try (RecordCursor cursor = RecordCursor.atLineFrom(lines, from)) {
        while (!cursor.isAtEnd()) {
          long offset = cursor.offset();
          Outcome outcome = cursor.next();
          if (!outcome.isComplete()) {
            throw cursor.failure(outcome);
          }
          if (outcome == Outcome.RECORD) {
            starts.add(offset);
          }
          if (starts.size() > rules.footers()) {
            starts.remove();
          }
        }
      }
      if (starts.size() == rules.footers()) {
        return starts.element();
      }
      if (from == file.start()) {
        return from;
      }
    }
  }
}
