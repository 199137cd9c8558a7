package io.mainbeam.error;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can mend. It has no stack trace: those are for our own bugs. Its text is
 * redacted as it is added, because engines serialize and log exceptions themselves.
 */
public final class MainBeamException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 120;

  private static final Pattern IN_TEXT =
      Pattern.compile(
          "MainBeamException: (?:(.+):(\\d+): )?error ([A-Z_]+)(?: in \"(.*)\" \\((.*)\\)\\R  |:"
              + " )(.*)(?:\\R  fix: (.*))?");

  private final ErrorCode code;
  private final String problem;
  private final @Nullable String fix;
  private final @Nullable Place place;

  private MainBeamException(
      ErrorCode code, String problem, @Nullable String fix, @Nullable Place place) {
    super(null, null, true, false);
    this.code = code;
    this.problem = problem;
    this.fix = fix;
    this.place = place;
  }

  public MainBeamException(ErrorCode code, String problem) {
    this(code, Secrets.redact(problem), null, null);
  }

  /** One exception that reports all the given ones. */
  public static MainBeamException all(List<MainBeamException> errors) {
    MainBeamException first = errors.get(0);
    errors.subList(1, errors.size()).forEach(first::addSuppressed);
    return first;
  }

  /** Recovers a failure that an engine passed on only as text. */
  public static Optional<MainBeamException> foundIn(String text) {
    Matcher parts = IN_TEXT.matcher(text);
    if (!parts.find()) {
      return Optional.empty();
    }
    Place place =
        parts.group(1) == null
            ? null
            : new Place(
                parts.group(1), Integer.parseInt(parts.group(2)), parts.group(4), parts.group(5));
    return Optional.of(
        new MainBeamException(
            ErrorCode.valueOf(parts.group(3)), parts.group(6), parts.group(7), place));
  }

  /** Quotes users' text for a message: cut when long, and without control characters. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + withoutControls(shown) + '"';
  }

  /** Text that stays on one line and cannot steer a terminal. */
  public static String withoutControls(String text) {
    return text.replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t")
        .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }

  public static String quoteAll(Collection<String> names) {
    return names.isEmpty()
        ? "none"
        : names.stream().map(MainBeamException::quote).collect(joining(", "));
  }

  public ErrorCode code() {
    return code;
  }

  /** This failure, and those that {@link #all} reports with it. */
  public List<MainBeamException> each() {
    List<MainBeamException> each =
        new ArrayList<>(List.of(new MainBeamException(code, problem, fix, place)));
    for (Throwable other : getSuppressed()) {
      if (other instanceof MainBeamException ours) {
        each.add(ours);
      }
    }
    return each;
  }

  public @Nullable Place place() {
    return place;
  }

  public String problem() {
    return problem;
  }

  public MainBeamException withFix(String remedy) {
    return new MainBeamException(code, problem, Secrets.redact(remedy), place);
  }

  /** Puts what the thrower could not know, such as a field or a line, before the problem. */
  public MainBeamException within(String context) {
    return new MainBeamException(code, Secrets.redact(context) + ": " + problem, fix, place);
  }

  /** Blames a transform, unless one is blamed already. */
  public MainBeamException at(Place blamed) {
    return place == null ? new MainBeamException(code, problem, fix, blamed) : this;
  }

  /** A copy without the secrets that were registered after it was created, also in its causes. */
  MainBeamException redact() {
    MainBeamException copy =
        new MainBeamException(
            code, Secrets.redact(problem), fix == null ? null : Secrets.redact(fix), place);
    for (Throwable other : getSuppressed()) {
      copy.addSuppressed(
          other instanceof MainBeamException failure
              ? failure.redact()
              : Secrets.redactTrace(other));
    }
    return copy;
  }

  @Override
  public String getMessage() {
    StringBuilder text = new StringBuilder();
    if (place == null) {
      text.append("error ").append(code).append(": ");
    } else {
      text.append(
          "%s:%s: error %s in %s (%s)\n  "
              .formatted(place.file(), place.line(), code, quote(place.transform()), place.type()));
    }
    text.append(problem);
    if (fix != null) {
      text.append("\n  fix: ").append(fix);
    }
    for (Throwable other : getSuppressed()) {
      if (other instanceof MainBeamException) {
        text.append('\n').append(other.getMessage());
      }
    }
    return text.toString();
  }
}
