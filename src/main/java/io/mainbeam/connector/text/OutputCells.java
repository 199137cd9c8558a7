package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.file.FileField;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** The text that Text file output writes for a field, before any enclosure. */
final class OutputCells {
  private static final int LONGEST_PADDING = 1 << 20;

  private OutputCells() {}

  /**
   * As in Hop, a listed String is cut to its length and, if {@code pads}, padded to it even when
   * null.
   */
  static Expression listed(Operand value, FileField field, String charset, boolean pads) {
    return value.type() == STRING
        ? fit(field.trim().of(value.expression()), field.width(), true, pads)
        : inherited(value, charset, pads);
  }

  /**
   * Without a list of fields, a String is padded to its own length if {@code pads}, but not cut.
   */
  static Expression inherited(Operand value, String charset, boolean pads) {
    if (value.type() == BINARY) {
      return charset.equals(UTF_8.name())
          ? value.expression()
          : new Operand(value.expression(), value.format().withCharset(charset)).as(STRING);
    }
    return value.type() == STRING && pads
        ? fit(value.expression(), value.format().length(), false, true)
        : value.as(STRING);
  }

  /** What must be the same in a reader and a writer for Hop to copy a lazily read cell. */
  static String style(ValueType type, Format format) {
    if (type == ValueType.BOOLEAN && format.mask().isEmpty()) {
      return List.of(format.charset(), format.length()).toString();
    }
    return (type.isNumeric()
            ? List.of(
                format.charset(),
                format.mask(),
                format.length(),
                format.precision(),
                format.numbers().decimal(),
                format.numbers().grouping())
            : List.of(format.charset(), format.mask()))
        .toString();
  }

  /** The cell that a field was lazily read from, if Hop would write that in place of its value. */
  static Optional<Expression> asRead(Rows rows, Field field, Format written, boolean dumps) {
    return Optional.ofNullable(field.column().spelling())
        .filter(spelling ->
            dumps
                || (isCopyable(field.type(), written)
                    && spelling.style().equals(style(field.type(), written))))
        .filter(spelling -> rows.node().outputs().contains(spelling.text()))
        .map(Column.Spelling::text);
  }

  /**
   * Hop compares a lazy number's format with a String copy of it, which has no precision, default
   * mask or currency symbol. An Integer's precision is always 0, so it never matches.
   */
  private static boolean isCopyable(ValueType type, Format written) {
    if (!type.isNumeric()) {
      return true;
    }
    String currency = written.numbers().currency();
    return type != ValueType.INTEGER
        && !written.mask().isEmpty()
        && !written.numbers().grouping().isEmpty()
        && (currency.isEmpty()
            || currency.equals(
                DecimalFormatSymbols.getInstance(written.conventions().locale())
                    .getCurrencySymbol()));
  }

  /** What "Fast data dump" writes: Java's own text for the value, with no mask. */
  static Expression dumped(Operand value, String charset) {
    Format plain = value.format().conventions().format(value.type());
    Expression raw = value.expression();
    return switch (value.type()) {
      case INTEGER -> new Operand(raw, plain.withMask("0;-0")).as(STRING);
      case NUMBER, BOOLEAN ->
          Calls.boxed("dump", STRING, arguments -> arguments[0].toString(), raw);
      case BIG_NUMBER ->
          Calls.boxed(
              "dump", STRING, arguments -> ((BigDecimal) arguments[0]).toPlainString(), raw);
      case DATE ->
          new Operand(
                  raw,
                  plain
                      .withMask("EEE MMM dd HH:mm:ss zzz yyyy")
                      .withDates(new Format.Dates(Locale.US, plain.dates().zone(), false)))
              .as(STRING);
      case TIMESTAMP ->
          Calls.boxed(
              "dump",
              STRING,
              arguments ->
                  Timestamp.valueOf(
                          ((Instant) arguments[0])
                              .atZone(plain.dates().zone().toZoneId())
                              .toLocalDateTime())
                      .toString(),
              raw);
      case STRING, BINARY, INTERNET_ADDRESS, JSON, UUID ->
          inherited(new Operand(raw, plain), charset, false);
    };
  }

  private static Expression fit(Expression text, int length, boolean isExact, boolean pads) {
    // Hop marks text of any size, such as a CLOB, with a huge length.
    if (length <= 0 || length > LONGEST_PADDING) {
      return text;
    }
    Calls.RowFactory fit =
        () -> {
          byte[] blanks = " ".repeat(length).getBytes(UTF_8);
          return (arguments, row, out) -> {
            Vector value = arguments[0];
            int count =
                Words.isAscii(value.heap(), value.start(row), value.end(row))
                    ? value.length(row)
                    : value.getText(row).length();
            if (count > length && isExact) {
              String whole = value.getText(row);
              out.bytes()
                  .putText(
                      Character.isLowSurrogate(whole.charAt(length))
                          ? whole.substring(0, length - 1) + (pads ? " " : "")
                          : whole.substring(0, length));
            } else {
              out.bytes().put(value.heap(), value.start(row), value.length(row));
              out.bytes().put(blanks, 0, pads ? Math.max(0, length - count) : 0);
            }
            out.endBytes();
          };
        };
    return isExact && pads
        ? Calls.seeingNulls("fit", STRING, fit, text, Literal.of(length))
        : Calls.strict(pads ? "pad" : "truncate", STRING, fit, text, Literal.of(length));
  }
}
