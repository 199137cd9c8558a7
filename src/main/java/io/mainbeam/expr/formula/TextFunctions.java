package io.mainbeam.expr.formula;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.expr.text.Joins;
import io.mainbeam.expr.text.Replacements;
import io.mainbeam.expr.text.Substrings;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.Serializable;
import java.math.RoundingMode;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that make or read text. Places count from 1. */
final class TextFunctions {
  /** The most that a cell can hold. */
  private static final int LONGEST = 32_767;

  private static final int MOST_PLACES = 127;
  private static final Pattern AMOUNT =
      Pattern.compile(
          "([+-]?) *\\$? *([+-]?)(\\d{1,3}(?:,\\d{3})++|\\d*+)(\\.\\d*+)?([eE][+-]?\\d++)? *(%?)");

  /** The arguments are as the function asked for them, and blank reads as empty or 0. */
  private interface OfRow extends Serializable {
    Object apply(Vector[] arguments, int row);
  }

  private TextFunctions() {}

  static @Nullable Expression compile(FunctionCall call) {
    Locale locale = call.scope().conventions().locale();
    return switch (call.name()) {
      case "CONCATENATE", "CONCAT" -> Joins.of(call.rest(0).stream().map(Term::text).toList());
      case "TEXTJOIN" ->
          of(
              call,
              STRING,
              TextFunctions::join,
              Stream.concat(
                      Stream.of(call.text(0), call.term(1).logical()),
                      call.rest(2).stream().map(Term::text))
                  .toArray(Expression[]::new));
      case "LEN" ->
          new Operand(Strings.length(call.text(0)), call.scope().conventions().format(INTEGER))
              .as(NUMBER);
      case "UPPER" -> Strings.upper(filled(call), Locale.ROOT);
      case "LOWER" -> Strings.lower(filled(call), Locale.ROOT);
      case "LEFT" ->
          Substrings.cut(
              "left",
              (length, x, row) -> Substrings.between(0, atLeast(0, x[1], row), length),
              filled(call),
              call.number(1, 1));
      case "RIGHT" ->
          Substrings.cut(
              "right",
              (length, x, row) ->
                  Substrings.between(length - atLeast(0, x[1], row), length, length),
              filled(call),
              call.number(1, 1));
      case "MID" ->
          Substrings.cut(
              "mid",
              (length, x, row) -> {
                long from = atLeast(1, x[1], row) - 1;
                return Substrings.between(from, from + atLeast(0, x[2], row), length);
              },
              filled(call),
              call.number(1),
              call.number(2));
      case "TRIM" ->
          of(
              call,
              STRING,
              (x, row) -> CharMatcher.is(' ').collapseFrom(x[0].getText(row).trim(), ' '),
              call.text(0));
      case "CLEAN" ->
          of(
              call,
              STRING,
              (x, row) -> CharMatcher.inRange('\0', '\37').removeFrom(x[0].getText(row)),
              call.text(0));
      case "PROPER" -> of(call, STRING, (x, row) -> proper(x[0].getText(row)), call.text(0));
      case "EXACT" ->
          of(
              call,
              BOOLEAN,
              (x, row) -> x[0].getText(row).equals(x[1].getText(row)),
              call.text(0),
              call.text(1));
      case "FIND" ->
          of(
              call,
              NUMBER,
              (x, row) -> find(x, row, false),
              call.text(0),
              call.text(1),
              call.number(2, 1));
      case "SEARCH" ->
          of(
              call,
              NUMBER,
              (x, row) -> find(x, row, true),
              call.text(0),
              call.text(1),
              call.number(2, 1));
      case "SUBSTITUTE" ->
          call.count() < 4
              ? Replacements.plain(
                  filled(call), call.text(1), Joins.of(List.of(call.text(2))), false)
              : of(
                  call,
                  STRING,
                  TextFunctions::substitute,
                  call.text(0),
                  call.text(1),
                  call.text(2),
                  call.number(3));
      case "REPLACE" ->
          of(
              call,
              STRING,
              TextFunctions::replace,
              call.text(0),
              call.number(1),
              call.number(2),
              call.text(3));
      case "REPT" -> of(call, STRING, TextFunctions::repeat, call.text(0), call.number(1));
      case "CHAR" -> of(call, STRING, (x, row) -> character(x[0], row, 0xFF), call.number(0));
      case "UNICHAR" ->
          of(
              call,
              STRING,
              (x, row) -> character(x[0], row, Character.MAX_CODE_POINT),
              call.number(0));
      case "CODE", "UNICODE" ->
          of(
              call,
              NUMBER,
              (x, row) -> {
                ExcelError.VALUE.unless(x[0].length(row) > 0);
                return (double) x[0].getText(row).codePointAt(0);
              },
              call.text(0));
      case "HYPERLINK" -> call.term(1, call.term(0)).value();
      case "VALUE" ->
          call.term(0).value().type() == NUMBER
              ? call.numeric(1, x -> x[0])
              : of(
                  call,
                  NUMBER,
                  (x, row) -> x[0].isNull(row) ? 0 : amount(x[0].getText(row)),
                  call.text(0));
      case "TEXT" -> TextMasks.format(call.term(0).value(), call.text(1), locale);
      case "FIXED" ->
          rounded(
              call,
              of(
                  call,
                  STRING,
                  (x, row) -> (x[1].isTrue(row) ? "0" : "#,##0") + decimals(x[0], row),
                  call.number(1, 2),
                  call.term(2, Term.BLANK).logical()),
              Locale.US);
      case "DOLLAR" -> {
        // A locale without a country, as in most containers, has no currency.
        String currency =
            '"'
                + (locale.getCountry().isEmpty()
                    ? "$"
                    : DecimalFormatSymbols.getInstance(locale).getCurrencySymbol())
                + "\"#,##0";
        yield rounded(
            call,
            of(
                call,
                STRING,
                (x, row) -> "%1$s;(%1$s)".formatted(currency + decimals(x[0], row)),
                call.number(1, 2)),
            locale);
      }
      default -> null;
    };
  }

  private static Expression of(
      FunctionCall call, ValueType type, OfRow function, Expression... operands) {
    return Calls.seeingNulls(
        call.label(),
        type,
        () -> (arguments, row, out) -> type.write(function.apply(arguments, row), out),
        operands);
  }

  /** The first argument as text that is never null. */
  private static Expression filled(FunctionCall call) {
    return Joins.of(List.of(call.text(0)));
  }

  private static Expression rounded(FunctionCall call, Expression mask, Locale locale) {
    return TextMasks.format(
        call.numeric(1, x -> Digits.round(x[0], x[1], RoundingMode.HALF_UP), 2), mask, locale);
  }

  private static String decimals(Vector places, int row) {
    int count = (int) places.getDouble(row);
    ExcelError.VALUE.unless(count <= MOST_PLACES);
    return count <= 0 ? "" : "." + "0".repeat(count);
  }

  private static long atLeast(int least, Vector numbers, int row) {
    ExcelError.VALUE.unless(numbers.getDouble(row) >= least);
    return (long) Math.min(Integer.MAX_VALUE, numbers.getDouble(row));
  }

  private static String join(Vector[] arguments, int row) {
    StringJoiner text = new StringJoiner(arguments[0].getText(row));
    for (int place = 2; place < arguments.length; place++) {
      if (arguments[place].length(row) > 0 || !arguments[1].isTrue(row)) {
        text.add(arguments[place].getText(row));
      }
    }
    return text.toString();
  }

  private static String proper(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      result.append(
          at > 0 && Character.isLetter(text.charAt(at - 1))
              ? Character.toLowerCase(text.charAt(at))
              : Character.toUpperCase(text.charAt(at)));
    }
    return result.toString();
  }

  private static double find(Vector[] arguments, int row, boolean ignoresCase) {
    String sought = arguments[0].getText(row);
    String text = arguments[1].getText(row);
    for (int at = (int) atLeast(1, arguments[2], row) - 1;
        at <= text.length() - sought.length();
        at++) {
      if (text.regionMatches(ignoresCase, at, sought, 0, sought.length())) {
        return at + 1;
      }
    }
    throw ExcelError.VALUE.failure();
  }

  private static String substitute(Vector[] arguments, int row) {
    String text = arguments[0].getText(row);
    String sought = arguments[1].getText(row);
    long before = atLeast(1, arguments[3], row) - 1;
    int at = sought.isEmpty() ? -1 : text.indexOf(sought);
    for (; at >= 0 && before > 0; before--) {
      at = text.indexOf(sought, at + sought.length());
    }
    return at < 0
        ? text
        : text.substring(0, at) + arguments[2].getText(row) + text.substring(at + sought.length());
  }

  private static String replace(Vector[] arguments, int row) {
    String text = arguments[0].getText(row);
    int from = (int) Math.min(text.length(), atLeast(1, arguments[1], row) - 1);
    int to = (int) Math.min(text.length(), from + atLeast(0, arguments[2], row));
    return text.substring(0, from) + arguments[3].getText(row) + text.substring(to);
  }

  private static String repeat(Vector[] arguments, int row) {
    String text = arguments[0].getText(row);
    long times = atLeast(0, arguments[1], row);
    ExcelError.VALUE.unless(times * text.length() <= LONGEST);
    return text.repeat((int) times);
  }

  private static String character(Vector codes, int row, int largest) {
    long code = atLeast(0, codes, row);
    ExcelError.VALUE.unless(
        code <= largest && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE));
    return Character.toString((int) code);
  }

  /** Unlike arithmetic, VALUE takes a dollar sign, grouping and a percent sign. */
  private static double amount(String text) {
    Matcher parts = AMOUNT.matcher(text.strip());
    if (!parts.matches()) {
      return Digits.parse(text);
    }
    double value =
        Digits.parse(
            parts.group(1)
                + parts.group(2)
                + parts.group(3).replace(",", "")
                + requireNonNullElse(parts.group(4), "")
                + requireNonNullElse(parts.group(5), ""));
    return parts.group(6).isEmpty() ? value : value / 100;
  }
}
