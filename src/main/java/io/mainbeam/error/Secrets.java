package io.mainbeam.error;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one redaction point. A secret is registered when it is resolved, and all text passes {@link
 * #redact} before it leaves the process. The registry is static because engines print exceptions
 * and logs on threads that know no job.
 */
public final class Secrets {
  /** The placeholder of a secret that comes from no variable. */
  public static final String MASK = "***";

  /** A shorter secret, or one of letters only, may be a part of an unrelated word. */
  private static final int MIN_DISTINCTIVE_LENGTH = 8;

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)passw|pwd|passphrase|secret|token(?!s|iz)|credential|authorization|jaas|webhook"
              + "|(api|access|private|account)key|(?<![a-z])(pass|pw|auth|pat|key)(_id)?$|(?-i:[a-z](Key|Pass))$");
  private static final Pattern RECORD_KEY_NAME =
      Pattern.compile(
          "(?i)(business|date|foreign|group|join|lookup|natural|partition|primary|row|sort|surrogate)[^a-z]?key$");
  private static final Pattern FLAG_VALUE = Pattern.compile("(?i)true|false|yes|off|none|null");

  /** Credentials that their syntax gives away, in URLs, JAAS and SQL. Group 1 precedes each. */
  private static final List<Pattern> CREDENTIALS =
      Stream.of(
              "(://[^/:@\\s]++:)(?!\\$\\{)[^/@\\s\"]++(?=@)",
              "([?&;]\\w{0,20}(?:password|pwd|secret|token|api_?key|signature)=)(?!\\$\\{)[^&;\\s\"]++",
              "((?:password|secret)=\")(?!\\$\\{)[^\"]++",
              "((?:password|secret|identified by) *+(?:= *+)?N?')(?!\\$\\{)(?:[^'\\n]|'{2})++")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final Map<String, String> PLACEHOLDER_BY_VALUE = new LinkedHashMap<>();
  private static volatile Placeholders placeholders = compilePlaceholders();
  private static int openScopeCount;

  private Secrets() {}

  /** A job's secrets. Deserializing it registers them, so that a worker redacts what it prints. */
  public static final class Snapshot implements Serializable {
    private static final long serialVersionUID = 1;

    private final ImmutableMap<String, String> placeholderByValue;

    private Snapshot(Map<String, String> placeholderByValue) {
      this.placeholderByValue = ImmutableMap.copyOf(placeholderByValue);
    }

    private Object readResolve() {
      placeholderByValue.forEach(Secrets::register);
      return this;
    }
  }

  /** Whether the name of a variable or an option marks its value as secret. */
  public static boolean isSecretName(String name) {
    return SECRET_NAME.matcher(name).find() && !RECORD_KEY_NAME.matcher(name).find();
  }

  /** A variable's placeholder replaces {@link #MASK}; otherwise the first placeholder stays. */
  public static synchronized void register(String value, String placeholder) {
    String earlier = PLACEHOLDER_BY_VALUE.get(value);
    if ((earlier == null || (earlier.equals(MASK) && !placeholder.equals(MASK)))
        && !FLAG_VALUE.matcher(value).matches()) {
      PLACEHOLDER_BY_VALUE.put(value, placeholder);
      placeholders = compilePlaceholders();
    }
  }

  public static synchronized Snapshot takeSnapshot() {
    return new Snapshot(PLACEHOLDER_BY_VALUE);
  }

  public static String redact(String text) {
    String redacted = placeholders.replaceValues(text);
    for (Pattern credential : CREDENTIALS) {
      redacted = credential.matcher(redacted).replaceAll("$1" + MASK);
    }
    return redacted;
  }

  /**
   * Runs a command, and redacts what it throws. The secrets are forgotten when the last concurrent
   * command ends.
   */
  public static <T extends @Nullable Object> T runInScope(Supplier<T> command) {
    changeScopeCount(1);
    try {
      return command.get();
    } catch (MainBeamException e) {
      throw e.redact();
    } catch (RuntimeException e) {
      throw redactTrace(e) instanceof RuntimeException redacted ? redacted : e;
    } finally {
      changeScopeCount(-1);
    }
  }

  /**
   * The throwable itself if its stack trace holds no secret, or else one with the redacted trace.
   */
  static Throwable redactTrace(Throwable thrown) {
    String trace = Throwables.getStackTraceAsString(thrown);
    String redacted = redact(trace);
    return redacted.equals(trace) ? thrown : new IllegalStateException(redacted);
  }

  private static synchronized void changeScopeCount(int change) {
    openScopeCount += change;
    if (openScopeCount == 0) {
      PLACEHOLDER_BY_VALUE.clear();
      placeholders = compilePlaceholders();
    }
  }

  private static Placeholders compilePlaceholders() {
    return new Placeholders(
        PLACEHOLDER_BY_VALUE,
        value ->
            value.length() >= MIN_DISTINCTIVE_LENGTH
                && !value.chars().allMatch(Character::isLetter));
  }
}
