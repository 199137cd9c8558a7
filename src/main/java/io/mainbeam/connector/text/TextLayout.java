package io.mainbeam.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.Packing;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a set of files.
 *
 * @param fields one for each cell that is read
 * @param bufferBytes how much is read at once; small enough to stay in the processor's cache
 * @param recordLimit the size that the buffer may grow to, which a record must fit in
 * @param isGlimpse whether small pieces are read as a sample, in which a misread one does no harm
 */
record TextLayout(
    Dialect dialect,
    List<TextField> fields,
    LineRules lines,
    Options options,
    int bufferBytes,
    int recordLimit,
    boolean isGlimpse)
    implements Serializable {
  private static final int GLIMPSED_BYTES = 16 << 10;

  /** What a cell without text gives. */
  enum EmptyCells {
    BLANK_IS_EMPTY,
    AS_WRITTEN,
    NULL_UNLESS_ENCLOSED
  }

  /**
   * The settings that Beam input lacks.
   *
   * @param parsesFirstRecord whether a value in a file's first record fails even if it is unused
   * @param skipsBadFiles whether a file that cannot be opened is only counted
   * @param defersWidthErrors whether a record with a surplus cell is passed on, with its error in a
   *     column after the cells, so that the transform decides; otherwise it fails the read
   */
  record Options(
      String charset,
      Packing packing,
      EmptyCells emptyCells,
      boolean parsesFirstRecord,
      boolean skipsBadFiles,
      boolean defersWidthErrors,
      @Nullable Printout printout)
      implements Serializable {
    static final Options BEAM =
        new Options(
            UTF_8.name(), Packing.NONE, EmptyCells.BLANK_IS_EMPTY, true, false, false, null);
  }

  TextLayout(Dialect dialect, List<TextField> fields, LineRules lines, Options options) {
    this(dialect, fields, lines, options, 256 << 10, 16 << 20, false);
  }

  TextLayout(Dialect dialect, List<TextField> fields) {
    this(dialect, fields, LineRules.ALL, Options.BEAM);
  }

  TextLayout with(Dialect newDialect, LineRules newLines) {
    return new TextLayout(
        newDialect, fields, newLines, options, bufferBytes, recordLimit, isGlimpse);
  }

  TextLayout forGlimpses() {
    return new TextLayout(dialect, fields, lines, options, GLIMPSED_BYTES, recordLimit, true);
  }

  /** The number of columns before the records' offsets. */
  int columnCount() {
    return fields.size() + (options.defersWidthErrors() ? 1 : 0);
  }

  /** After this much text without a quote, a place is taken to lie outside quotes. */
  int quoteReach() {
    return isGlimpse ? GLIMPSED_BYTES : recordLimit;
  }

  /** Whether files are turned into UTF-8 before they are cut into cells, which allows no split. */
  boolean recodesFiles() {
    Charset charset = Charset.forName(options.charset());
    return options.printout() != null
        || (!charset.equals(UTF_8) && !(dialect.isAscii() && Charsets.extendsAscii(charset)));
  }
}
