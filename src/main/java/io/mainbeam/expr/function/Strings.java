package io.mainbeam.expr.function;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Functions of text. Null gives null, and lengths count UTF-16 units, as in Hop. */
public final class Strings {
  /** The most that padding or repeating may make of one value. */
  private static final int LONGEST = 1 << 24;

  private static final int WIDE_SPACE_BYTES = 3;

  /** Travels to the workers. */
  interface TextFunction extends Serializable {
    @Nullable String apply(String text);
  }

  private Strings() {}

  public static Expression concat(Expression left, Expression right) {
    return Calls.strict(
        "||",
        STRING,
        () ->
            (arguments, row, out) -> {
              for (Vector part : arguments) {
                out.bytes().put(part.heap(), part.start(row), part.length(row));
              }
              out.endBytes();
            },
        left,
        right);
  }

  public static Expression repeat(Expression text, Expression times) {
    return Calls.boxed(
        "repeat",
        STRING,
        arguments -> {
          String once = (String) arguments[0];
          long count = (Long) arguments[1];
          if (count < 0 || count > LONGEST / Math.max(1, once.length())) {
            throw new MainBeamException(
                    BAD_VALUE,
                    "cannot repeat %s %s times".formatted(MainBeamException.quote(once), count))
                .withFix(
                    "a text multiplied by a number is repeated; to calculate, convert the text to a"
                        + " number first");
          }
          return once.repeat((int) count);
        },
        text,
        times);
  }

  /** Null has the length of the empty text that it stands for. */
  public static Expression length(Expression text) {
    return Calls.seeingNulls(
        "length",
        INTEGER,
        () ->
            (arguments, row, out) ->
                out.addLong(
                    isAscii(arguments[0], row)
                        ? arguments[0].length(row)
                        : arguments[0].getText(row).length()),
        text);
  }

  public static Expression upper(Expression text, Locale locale) {
    return changeCase("upper", text, 'a', value -> value.toUpperCase(locale));
  }

  public static Expression lower(Expression text, Locale locale) {
    return changeCase("lower", text, 'A', value -> value.toLowerCase(locale));
  }

  /** Text that compares as the original does under {@link String#compareToIgnoreCase}. */
  static Call foldCase(Expression text) {
    return changeCase(
        "fold_case",
        text,
        'A',
        value -> {
          int[] folded =
              value.codePoints().map(Character::toUpperCase).map(Character::toLowerCase).toArray();
          return new String(folded, 0, folded.length);
        });
  }

  /** Lower case, but for the first letter of each word. */
  public static Expression initCap(Expression text, Locale locale) {
    return map(
        "init_cap",
        text,
        value -> WordUtils.capitalize(value.toLowerCase(locale), ' ', '_', ',', ':', ';', '-'));
  }

  /** Drops what {@link Character#isWhitespace} accepts from the chosen ends, copying no bytes. */
  public static Expression trim(Expression text, boolean left, boolean right) {
    String name = left == right ? "trim" : left ? "trim_left" : "trim_right";
    return new Call(
        name,
        STRING,
        () -> (arguments, size, failures) -> trim(arguments[0], size, left, right),
        List.of(text));
  }

  /** Fills text up to a length. Empty text stays empty, as in Hop. */
  public static Expression pad(Expression text, boolean left, String filler, int length) {
    if (length > LONGEST) {
      throw new MainBeamException(
          BAD_SETTING, "cannot pad to %s characters: the limit is %s".formatted(length, LONGEST));
    }
    if (filler.isEmpty() || length <= 0) {
      return text;
    }
    String fill = filler.repeat(length / filler.length() + 1);
    return map(
        left ? "pad_left" : "pad_right",
        text,
        value -> {
          int missing = length - value.length();
          if (missing <= 0 || value.isEmpty()) {
            return value;
          }
          return left
              ? fill.substring(fill.length() - missing) + value
              : value + fill.substring(0, missing);
        });
  }

  /** Drops every one of some ASCII characters. */
  public static Expression remove(Expression text, String characters) {
    return Calls.strict(
        "remove",
        STRING,
        () ->
            (arguments, row, out) -> {
              byte[] heap = arguments[0].heap();
              for (int at = arguments[0].start(row), end = arguments[0].end(row); at < end; at++) {
                if (characters.indexOf(heap[at] & 0xFF) < 0) {
                  out.bytes().put(heap[at]);
                }
              }
              out.endBytes();
            },
        text,
        Literal.of(characters));
  }

  public static Expression onlyDigits(Expression text) {
    return map("only_digits", text, value -> keep(value, true));
  }

  public static Expression withoutDigits(Expression text) {
    return map("without_digits", text, value -> keep(value, false));
  }

  static Expression map(String name, Expression text, TextFunction function) {
    return Calls.strict(
        name,
        STRING,
        () -> (arguments, row, out) -> STRING.write(function.apply(arguments[0].getText(row)), out),
        text);
  }

  private static Call changeCase(
      String name, Expression text, char firstChanged, TextFunction general) {
    return Calls.strict(name, STRING, () -> new CaseChange(firstChanged, general), text);
  }

  private static Vector trim(Vector text, int size, boolean left, boolean right) {
    byte[] heap = text.heap();
    long[] spans = new long[size];
    boolean[] nulls = text.mayHoldNull() ? new boolean[size] : null;
    for (int row = 0; row < size; row++) {
      if (nulls != null && text.isNull(row)) {
        nulls[row] = true;
        continue;
      }
      int start = left ? skipLeading(heap, text.start(row), text.end(row)) : text.start(row);
      int end = right ? skipTrailing(heap, start, text.end(row)) : text.end(row);
      spans[row] = Vector.span(start, end - start);
    }
    return Vector.ofSpans(spans, heap, nulls);
  }

  private static int skipLeading(byte[] heap, int start, int end) {
    int at = start;
    while (at < end) {
      if (isNarrowSpace(heap[at])) {
        at++;
      } else if (end - at >= WIDE_SPACE_BYTES && isWideSpace(heap, at)) {
        at += WIDE_SPACE_BYTES;
      } else {
        break;
      }
    }
    return at;
  }

  private static int skipTrailing(byte[] heap, int start, int end) {
    int at = end;
    while (at > start) {
      if (isNarrowSpace(heap[at - 1])) {
        at--;
      } else if (at - start >= WIDE_SPACE_BYTES && isWideSpace(heap, at - WIDE_SPACE_BYTES)) {
        at -= WIDE_SPACE_BYTES;
      } else {
        break;
      }
    }
    return at;
  }

  private static boolean isNarrowSpace(byte value) {
    return value >= 0 && value <= ' ' && Character.isWhitespace(value);
  }

  /** All white space outside ASCII takes three bytes in UTF-8. */
  private static boolean isWideSpace(byte[] heap, int at) {
    return (heap[at] & 0xF0) == 0xE0
        && Character.isWhitespace(
            (heap[at] & 0x0F) << 12 | (heap[at + 1] & 0x3F) << 6 | (heap[at + 2] & 0x3F));
  }

  private static String keep(String text, boolean digits) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i)) == digits) {
        kept.append(text.charAt(i));
      }
    }
    return kept.toString();
  }

  private static boolean isAscii(Vector text, int row) {
    return Words.isAscii(text.heap(), text.start(row), text.end(row));
  }
}
