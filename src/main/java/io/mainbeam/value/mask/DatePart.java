package io.mainbeam.value.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import java.text.DateFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a letter in a date mask, and the literal text after it. */
final class DatePart {
  /** The letters that have a fast path. Only the first eight can be read. */
  enum Kind {
    YEAR(4),
    MONTH(2),
    DAY(2),
    HOUR(2),
    HALF_DAY(0),
    MINUTE(2),
    SECOND(2),
    MILLISECOND(3),
    FRACTION(9),
    WEEKDAY(0);

    private final int mostDigits;

    Kind(int mostDigits) {
      this.mostDigits = mostDigits;
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G(?:(?<run>([a-zA-Z])\\2*)|'(?<quoted>[^']+)'(?!')|(?<plain>[^a-zA-Z']+))");
  private static final int LONG_NAME = 4;

  final Kind kind;
  final char letter;
  final int width;
  final int mostDigits;

  /** By value; none if it is written in digits. */
  final byte[][] names;

  final byte[] after;

  private DatePart(Kind kind, String run, List<String> names, String after) {
    this.kind = kind;
    this.names = names.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    this.after = after.getBytes(UTF_8);
    letter = run.charAt(0);
    width = run.length();
    mostDigits = kind.mostDigits;
  }

  /**
   * A mask's parts; none unless all have a fast path. In a Timestamp's, four S or more are a
   * fraction.
   */
  static List<DatePart> of(String pattern, DateFormatSymbols symbols, boolean isTimestamp) {
    List<String> runs = new ArrayList<>();
    List<String> literals = new ArrayList<>();
    Matcher token = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = token.end()) {
      if (!token.find() || (runs.isEmpty() && token.group("run") == null)) {
        return List.of();
      }
      if (token.group("run") != null) {
        runs.add(token.group("run"));
        literals.add("");
      } else {
        literals.set(
            runs.size() - 1,
            Iterables.getLast(literals)
                + requireNonNullElse(token.group("quoted"), token.group("plain")));
      }
    }
    List<DatePart> parts = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Kind kind = kindOf(runs.get(i), isTimestamp);
      if (kind == null) {
        return List.of();
      }
      parts.add(new DatePart(kind, runs.get(i), namesOf(runs.get(i), symbols), literals.get(i)));
    }
    return parts.stream().allMatch(DatePart::isPlain) ? parts : List.of();
  }

  boolean isNumber() {
    return names.length == 0;
  }

  /** Whether it is clear where it ends, and what it means. */
  private boolean isPlain() {
    if (after.length > 0 && (after[0] == 'E' || Character.isDigit(after[0]))) {
      return false;
    }
    if (isNumber()) {
      return width <= mostDigits;
    }
    List<String> words =
        Stream.of(names).map(name -> new String(name, UTF_8).toLowerCase(Locale.ROOT)).toList();
    return (after.length == 0 || !Character.isLetter(after[0]))
        && words.stream()
            .allMatch(word ->
                word.matches("[a-z]+") && words.stream().filter(word::startsWith).count() == 1);
  }

  private static @Nullable Kind kindOf(String run, boolean isTimestamp) {
    return switch (run.charAt(0)) {
      case 'y' -> Kind.YEAR;
      case 'M' -> Kind.MONTH;
      case 'd' -> Kind.DAY;
      case 'H', 'h' -> Kind.HOUR;
      case 'a' -> Kind.HALF_DAY;
      case 'm' -> Kind.MINUTE;
      case 's' -> Kind.SECOND;
      case 'S' ->
          isTimestamp && run.length() > Kind.MILLISECOND.mostDigits
              ? Kind.FRACTION
              : Kind.MILLISECOND;
      case 'E' -> Kind.WEEKDAY;
      default -> null;
    };
  }

  private static List<String> namesOf(String run, DateFormatSymbols symbols) {
    boolean isLong = run.length() >= LONG_NAME;
    return switch (run.charAt(0)) {
      case 'M' ->
          run.length() <= 2
              ? List.of()
              : List.of(isLong ? symbols.getMonths() : symbols.getShortMonths()).subList(0, 12);
      case 'a' -> List.of(symbols.getAmPmStrings()).subList(0, 2);
      case 'E' ->
          List.of(isLong ? symbols.getWeekdays() : symbols.getShortWeekdays()).subList(1, 8);
      default -> List.of();
    };
  }
}
