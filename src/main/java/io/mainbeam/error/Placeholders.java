package io.mainbeam.error;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replaces values in text with their placeholders, such as {@code ${API_TOKEN}}. Immutable. */
public final class Placeholders {
  /** A shorter value would match unrelated text, such as line numbers. */
  private static final int MIN_VALUE_LENGTH = 3;

  private static final int MIN_TRUNCATED_LENGTH = 4;
  private static final String ELLIPSIS = "...";

  private final Map<String, String> placeholderByValue = new HashMap<>();
  private final List<String> values;
  private final Pattern pattern;

  /**
   * @param matchesInsideWords selects the values that are also replaced next to a letter or digit
   */
  public Placeholders(Map<String, String> placeholders, Predicate<String> matchesInsideWords) {
    placeholders.forEach((value, placeholder) -> {
      if (value.strip().length() >= MIN_VALUE_LENGTH) {
        encode(value.strip()).forEach(form -> placeholderByValue.putIfAbsent(form, placeholder));
      }
    });
    values =
        placeholderByValue.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    // The last alternative skips placeholders, so that a second pass changes nothing.
    pattern =
        Pattern.compile(
            Stream.concat(
                    values.stream()
                        .map(value ->
                            matchesInsideWords.test(value)
                                ? Pattern.quote(value)
                                : toWordPattern(value)),
                    Stream.of("\\$\\{[\\w.]+}"))
                .collect(joining("|")));
  }

  /** Also replaces the start of a value in text that has been abbreviated with an ellipsis. */
  public String replaceValues(String text) {
    if (values.isEmpty()) {
      return text;
    }
    StringBuilder result =
        new StringBuilder(
            pattern
                .matcher(text)
                .replaceAll(match ->
                    Matcher.quoteReplacement(
                        placeholderByValue.getOrDefault(match.group(), match.group()))));
    for (int end = result.lastIndexOf(ELLIPSIS);
        end > 0;
        end = result.lastIndexOf(ELLIPSIS, end - 1)) {
      end = replaceTruncatedValue(result, end);
    }
    return result.toString();
  }

  /** Replaces a value's prefix that ends at {@code end}. Returns its start, or else {@code end}. */
  private int replaceTruncatedValue(StringBuilder text, int end) {
    for (String value : values) {
      String tail = text.substring(Math.max(0, end - value.length() + 1), end);
      for (int length = tail.length(); length >= MIN_TRUNCATED_LENGTH; length--) {
        if (tail.regionMatches(tail.length() - length, value, 0, length)) {
          text.replace(end - length, end, requireNonNull(placeholderByValue.get(value)));
          return end - length;
        }
      }
    }
    return end;
  }

  /** The forms that a value takes in a message, an SQL literal, a JSON string and a URL. */
  private static Stream<String> encode(String value) {
    String urlEncoded = URLEncoder.encode(value, UTF_8);
    return Stream.of(
        value,
        MainBeamException.withoutControls(value),
        value.replace("'", "''"),
        new String(JsonStringEncoder.getInstance().quoteAsString(value)),
        urlEncoded,
        urlEncoded.replace("+", "%20"));
  }

  private static String toWordPattern(String value) {
    return (Character.isLetterOrDigit(value.charAt(0)) ? "(?<![\\p{L}\\p{N}])" : "")
        + Pattern.quote(value)
        + (Character.isLetterOrDigit(value.charAt(value.length() - 1)) ? "(?![\\p{L}\\p{N}])" : "");
  }
}
