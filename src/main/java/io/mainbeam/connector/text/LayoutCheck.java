package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.mainbeam.connector.file.Headers;
import io.mainbeam.connector.text.Tokenizer.Outcome;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Spans;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds, from a file's start, the mistakes that would otherwise pass unseen or be blamed on a
 * value.
 */
final class LayoutCheck {
  private static final List<Character> COMMON_SEPARATORS = List.of(';', '\t', '|', ',');

  private LayoutCheck() {}

  static void check(TextFile file) throws IOException {

    if (file.layout().fields().size() > 1 && file.leadingWidth() <= 1) {
      checkSeparator(file);
    }
    if (!file.headerLines().isEmpty() && file.layout().dialect().isDelimited()) {
      checkHeader(file);
    }
    if (file.layout().options().parsesFirstRecord()) {
      checkFirstRecord(file);
    }
  }

  private static void checkHeader(TextFile file) throws IOException {
    List<TextField> fields = file.layout().fields();
    List<String> names = fields.stream().map(TextField::name).toList();
    List<String> header = file.header();
    if (names.size() > 1
        && header.size() == 1
        && likelySeparator(header.get(0)).isPresent()
        && names.stream()
            .map(Headers::normalize)
            .allMatch(Headers.normalize(header.get(0))::contains)) {
      throw wrongSeparator(file, header.get(0), file.path() + ": its header does not hold");
    }
    Headers headers = new Headers(names, fields.stream().map(TextField::type).toList());
    headers.checkHeader(
        file.path(),
        file.headerLines(),
        index -> canParse(fields.get(index), file.headerLines().get(0).get(index)));
    if (!headers.needsRecord()) {
      return;
    }
    try (RecordCursor cursor = RecordCursor.atLineFrom(file, file.start())) {
      while (headers.needsRecord() && !cursor.isAtEnd()) {
        long offset = cursor.offset();
        Outcome outcome = cursor.next();
        if (!outcome.isComplete()) {
          return;
        }
        if (outcome == Outcome.RECORD) {
          headers.checkRecord(
              () -> file.locate(offset),
              cursor.texts(),
              "remove the lines above it, or raise the number of header lines in a Text file"
                  + " input");
        }
      }
    }
  }

  private static boolean canParse(TextField field, String cell) {
    byte[] bytes = cell.strip().getBytes(UTF_8);
    try {
      parseCell(field, bytes, 0, bytes.length);
      return true;
    } catch (MainBeamException e) {
      return false;
    }
  }

  private static void parseCell(TextField field, byte[] bytes, int start, int end) {
    TextParser.forTextFiles(field.type(), field.cellFormat())
        .parse(bytes, start, end, new VectorBuilder(field.type(), 1));
  }

  private static void checkSeparator(TextFile file) throws IOException {
    String separator = file.layout().dialect().separator();
    String sample = null;
    try (RecordCursor cursor = RecordCursor.atLineFrom(file, file.start())) {
      while (!cursor.isAtEnd()) {
        Outcome outcome = cursor.next();
        if (!outcome.isComplete()) {
          // Enclosed cells with another separator between them look like text after a quote.
          String line = cursor.upcomingLine();
          boolean isOtherSeparator =
              outcome == Outcome.TEXT_AFTER_QUOTE
                  && !line.contains(separator)
                  && likelySeparator(line).isPresent();
          throw isOtherSeparator
              ? wrongSeparator(
                  file, line, file.locate(cursor.offset()) + ": the line does not hold")
              : cursor.failure(outcome);
        }
        if (cursor.cellCount() > 1) {
          return;
        }
        if (outcome == Outcome.RECORD && sample == null) {
          sample = text(cursor, 0);
        }
      }
    }
    if (sample != null) {
      throw wrongSeparator(file, sample, file.path() + ": no line holds");
    }
  }

  private static MainBeamException wrongSeparator(TextFile file, String line, String finding) {
    TextLayout layout = file.layout();
    return new MainBeamException(
            BAD_FILE,
            "%s the separator %s, which its %s fields need: %s"
                .formatted(
                    finding,
                    MainBeamException.quote(layout.dialect().separator()),
                    layout.fields().size(),
                    MainBeamException.quote(line)))
        .withFix(separatorFix(line));
  }

  private static String separatorFix(String line) {
    return likelySeparator(line)
        .map(mark ->
            "set the separator to %s, which the file seems to use"
                .formatted(MainBeamException.quote(mark.toString())))
        .orElse("set the separator that the file uses");
  }

  private static Optional<Character> likelySeparator(String line) {
    return COMMON_SEPARATORS.stream()
        .filter(mark -> line.indexOf(mark) >= 0)
        .max(Comparator.comparingInt(mark -> CharMatcher.is(mark).countIn(line)));
  }

  /** Parses unused fields too, or a header would pass as a row whenever only text is used. */
  private static void checkFirstRecord(TextFile file) throws IOException {
    try (RecordCursor cursor = new RecordCursor(file, 0)) {
      while (!cursor.isAtEnd()) {
        long offset = cursor.offset();
        Outcome outcome = cursor.next();
        if (!outcome.isComplete()) {
          throw cursor.failure(outcome);
        }
        if (outcome == Outcome.RECORD) {
          cursor.checkEncoding();
          checkCells(file, offset, cursor);
          return;
        }
      }
    }
  }

  private static void checkCells(TextFile file, long offset, RecordCursor cursor) {
    List<TextField> fields = file.layout().fields();
    boolean mayBeHeader = true;
    for (int cell = 0; cell < Math.min(fields.size(), cursor.cellCount()); cell++) {
      TextField field = fields.get(cell);
      long span = cursor.cells()[cell];
      try {
        parseCell(field, cursor.bytes(), Spans.start(span), Spans.end(span));
      } catch (MainBeamException e) {
        MainBeamException located =
            e.within("field " + MainBeamException.quote(field.name())).within(file.locate(offset));
        String value = text(cursor, cell);
        // A value that happens to hold the separator gets a file with another one this far.
        if (cursor.cellCount() < fields.size() && likelySeparator(value).isPresent()) {
          throw located.withFix(separatorFix(value));
        }
        throw mayBeHeader && value.codePoints().anyMatch(Character::isLetter)
            ? located.withFix(
                "if this line is a header, remove it or turn the header row on (Beam input reads no"
                    + " header); otherwise correct the value, or the field's type or mask")
            : located;
      }
      mayBeHeader &=
          text(cursor, cell).isBlank() || !(field.type().isNumeric() || field.type().isTemporal());
    }
  }

  private static String text(RecordCursor cursor, int cell) {
    return cursor.texts().get(cell);
  }
}
