package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.text.Tokenizer.Outcome;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.transform.BindContext;
import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The width rule of delimited text: no record has a surplus cell, and no file is truncated. */
final class RecordWidth {
  static final String SURPLUS_CELL_FIX =
      "enclose each value that contains the separator, or add the column to the header or the"
          + " fields";

  private RecordWidth() {}

  /** Takes the leading width from the first record, unless a header line has set it. */
  static TextFile measure(TextFile file) throws IOException {
    if (file.leadingWidth() > 0 || !file.layout().dialect().isDelimited()) {
      return file;
    }
    return file.withLeadingWidth(findRecordWidth(file, Long.MAX_VALUE, cellCount -> true));
  }

  static String describeSurplus(TextFile file, int cellCount) {
    String source =
        file.leadingWidth() < file.expectedWidth()
            ? "the field count"
            : file.header().isEmpty() ? "the first record's width" : "the header's width";
    return "the record has %s cells, but %s is %s"
        .formatted(cellCount, source, file.expectedWidth());
  }

  /**
   * Fails for a short last record without a line terminator, unless the header or an earlier record
   * is short too. Other ranges may hold those records, so this reads the file again.
   */
  static void checkTruncation(TextFile file, long offset, int cellCount) throws IOException {
    int expectedWidth = file.expectedWidth();
    if (cellCount == file.header().size()
        || findRecordWidth(file, offset, count -> count < expectedWidth) > 0) {
      return;
    }
    throw file.error(
            offset,
            "the file is truncated: its last record has %s of %s cells and no line terminator"
                .formatted(cellCount, expectedWidth))
        .withFix("copy the file again; if the record is complete, end it with a line terminator");
  }

  /** The column for the errors that {@link TextLayout.Options#defersWidthErrors} passes on. */
  static List<Column> addErrorColumn(BindContext context, List<Column> cells) {
    return Stream.concat(cells.stream(), Stream.of(context.newColumn("width_error", STRING)))
        .toList();
  }

  /** True for each row, and a row error where {@code widthError} is not null. */
  static Expression check(Column widthError) {
    return Calls.seeingNulls(
        "check_width",
        BOOLEAN,
        () ->
            (arguments, row, out) -> {
              if (!arguments[0].isNull(row)) {
                throw new MainBeamException(BAD_FILE, arguments[0].getText(row))
                    .withFix(SURPLUS_CELL_FIX);
              }
              out.addBoolean(true);
            },
        widthError);
  }

  /** The first cell count that matches, of the non-blank records before {@code end}, or 0. */
  private static int findRecordWidth(TextFile file, long end, IntPredicate matches)
      throws IOException {
    try (RecordCursor cursor = RecordCursor.atLineFrom(file, file.start())) {
      while (!cursor.isAtEnd()) {
        Outcome outcome = cursor.next();
        // The range that owns a malformed record reports it.
        if (!outcome.isComplete() || cursor.offset() > end) {
          break;
        }
        if (outcome == Outcome.RECORD
            && !cursor.isBlankRecord()
            && matches.test(cursor.cellCount())) {
          return cursor.cellCount();
        }
      }
    }
    return 0;
  }
}
