package io.mainbeam.expr.script;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.expr.function.Escapes;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.expr.text.Patterns;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Undefined;

/** Hop's helpers for text and numbers. */
final class TextHelpers {
  private TextHelpers() {}

  static @Nullable Helper named(String name, Locale locale) {
    return switch (name) {
      case "trim" -> Helper.of(1, 1, given -> given.text(0).strip());
      case "ltrim" -> Helper.of(1, 1, given -> given.text(0).stripLeading());
      case "rtrim" -> Helper.of(1, 1, given -> given.text(0).stripTrailing());
      case "upper" -> Helper.of(1, 1, given -> given.text(0).toUpperCase(locale));
      case "lower" -> Helper.of(1, 1, given -> given.text(0).toLowerCase(locale));
      case "lpad" -> Helper.of(3, 3, given -> padding(given) + given.text(0));
      case "rpad" -> Helper.of(3, 3, given -> given.text(0) + padding(given));
      case "fillString" -> Helper.of(2, 2, given -> given.text(0).repeat((int) given.number(1)));
      case "substr" -> new Helper(2, 3, 1, null, TextHelpers::substring);
      case "indexOf" ->
          new Helper(
              2,
              3,
              2,
              -1,
              given ->
                  given
                      .text(0)
                      .indexOf(
                          given.text(1),
                          given.count() == 2 ? 0 : (int) Math.round(given.number(2))));
      case "getOcuranceString" ->
          new Helper(2, 2, 2, 0, given -> StringUtils.countMatches(given.text(0), given.text(1)));
      case "initCap" -> through(text -> Strings.initCap(text, locale));
      case "getDigitsOnly" -> through(Strings::onlyDigits);
      case "removeDigits" -> through(Strings::withoutDigits);
      case "removeCRLF" -> through(text -> Strings.remove(text, "\r\n"));
      case "escapeXml" -> through(Escapes::escapeXml);
      case "unEscapeXml" -> through(Escapes::unescapeXml);
      case "escapeHtml" -> through(Escapes::escapeHtml);
      case "unEscapeHtml" -> through(Escapes::unescapeHtml);
      case "escapeSql" -> through(Escapes::escapeSql);
      case "protectXmlCdata" -> through(text -> Escapes.cdata(text, false));
      case "isEmpty" ->
          Helper.unguarded(
              1,
              1,
              given ->
                  given.value(0) == null
                      || Undefined.isUndefined(given.value(0))
                      || given.text(0).isEmpty());
      case "isMailValid" ->
          new Helper(
              1, 1, 1, false, given -> given.text(0).contains("@") && given.text(0).contains("."));
      case "LuhnCheck" -> new Helper(1, 1, 1, false, given -> passesLuhn(given.text(0)));
      case "decode" -> new Helper(2, Helper.ANY, 2, null, TextHelpers::decode);
      case "replace", "isRegExp", "str2RegExp" ->
          matching(name, new LastUsed<>(regex -> Patterns.compile(regex, 0)));
      default -> numeric(name, locale);
    };
  }

  private static @Nullable Helper numeric(String name, Locale locale) {
    LastUsed<List<String>, DecimalFormat> masks =
        new LastUsed<>(mask -> {
          DecimalFormatSymbols symbols =
              DecimalFormatSymbols.getInstance(
                  mask.size() < 2 ? locale : Locale.forLanguageTag(mask.get(1)));
          return new DecimalFormat(mask.isEmpty() ? "#,##0.###" : mask.get(0), symbols);
        });
    return switch (name) {
      case "abs" -> Helper.numeric(1, 1, given -> Math.abs(given.number(0)));
      case "ceil" -> Helper.numeric(1, 1, given -> Math.ceil(given.number(0)));
      case "floor" -> Helper.numeric(1, 1, given -> Math.floor(given.number(0)));
      case "trunc" -> Helper.of(1, 1, given -> Math.floor(given.number(0)));
      case "isNum" -> Helper.of(1, 1, given -> !Double.isNaN(given.number(0)));
      case "str2num" ->
          Helper.numeric(
              1,
              3,
              given ->
                  masks.get(given.textsFrom(1)).parse(given.text(0).stripLeading()).doubleValue());
      case "num2str" ->
          Helper.of(
              1,
              3,
              given -> {
                if (Double.isNaN(given.number(0))) {
                  throw new IllegalArgumentException(
                      MainBeamException.quote(given.text(0)) + " is not a number");
                }
                return masks.get(given.textsFrom(1)).format(given.number(0));
              });
      default -> null;
    };
  }

  private static Helper matching(String name, LastUsed<String, Pattern> patterns) {
    return switch (name) {
      case "replace" ->
          new Helper(
              3,
              Helper.ANY,
              2,
              null,
              given -> {
                String text = given.text(0);
                for (int place = 1; place < given.count(); place += 2) {
                  text =
                      patterns
                          .get(given.text(place))
                          .matcher(text)
                          .replaceAll(given.text(place + 1));
                }
                return text;
              });
      case "isRegExp" ->
          new Helper(
              2,
              Helper.ANY,
              2,
              null,
              given ->
                  IntStream.range(1, given.count())
                      .filter(
                          place -> patterns.get(given.text(place)).matcher(given.text(0)).matches())
                      .findFirst()
                      .orElse(-1));
      default ->
          Helper.of(
              2,
              2,
              given -> {
                Matcher matcher = patterns.get(given.text(1)).matcher(given.text(0));
                return matcher.groupCount() > 0 && matcher.matches()
                    ? IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .toArray(String[]::new)
                    : null;
              });
    };
  }

  /** A function that the transforms have too. */
  private static Helper through(UnaryOperator<Expression> function) {
    Column text = new Column(0, "text", STRING);
    Expression.Evaluator evaluator = function.apply(text).compile(List.of(text));
    return Helper.of(
        1,
        1,
        given ->
            evaluator
                .evaluate(
                    new Block(new Vector[] {STRING.vectorOf(List.of(given.text(0)))}, 1),
                    Failures.THROW)
                .getText(0));
  }

  /** Whole fillers only, so a long one may overshoot. */
  private static String padding(Helper.Given given) {
    String filler = given.text(1);
    int missing = Math.max(0, (int) given.number(2) - given.text(0).length());
    return filler.isEmpty() ? "" : filler.repeat((missing + filler.length() - 1) / filler.length());
  }

  private static String substring(Helper.Given given) {
    String rest = given.text(0).substring((int) Math.round(given.number(1)));
    return given.count() == 2
        ? rest
        : rest.substring(
            0, (int) Math.min(rest.length(), Math.max(0, Math.round(given.number(2)))));
  }

  private static @Nullable Object decode(Helper.Given given) {
    Object sought = ScriptValues.primitive(requireNonNull(given.value(0)));
    for (int place = 1; place + 1 < given.count(); place += 2) {
      Object candidate = given.value(place);
      if (candidate != null && ScriptRuntime.shallowEq(sought, ScriptValues.primitive(candidate))) {
        return given.value(place + 1);
      }
    }
    return given.value(given.count() % 2 == 0 ? given.count() - 1 : 0);
  }

  private static boolean passesLuhn(String digits) {
    int sum = 0;
    for (int fromEnd = 0; fromEnd < digits.length(); fromEnd++) {
      int digit = Character.digit(digits.charAt(digits.length() - 1 - fromEnd), 10);
      if (digit < 0) {
        return false;
      }
      sum += fromEnd % 2 == 0 ? digit : 2 * digit % 10 + digit / 5;
    }
    return sum % 10 == 0;
  }
}
