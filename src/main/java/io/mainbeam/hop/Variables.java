package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.error.ErrorCode.UNRESOLVED_VARIABLE;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Placeholders;
import io.mainbeam.error.Secrets;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Variables in Hop's syntax. Each is stored as written and expanded when used. */
public final class Variables implements Serializable {
  /** The source of the variables that a script sets while the job runs. */
  public static final String SCRIPT_SOURCE = "a script";

  private static final long serialVersionUID = 1;
  private static final int DEEPEST = 50;
  private static final int LONGEST = 1 << 20;
  private static final int MOST_USES = 100_000;
  private static final Pattern PERCENT = Pattern.compile("%%(.*?)%%", Pattern.DOTALL);
  private static final Pattern DOLLAR = Pattern.compile("\\$\\{(.*?)}", Pattern.DOTALL);
  private static final Pattern HEX = Pattern.compile("\\$\\[(.*?)]", Pattern.DOTALL);
  private static final Pattern RESOLVER = Pattern.compile("#\\{([^:}]*):.*?}");

  private record Definition(String value, String source) implements Serializable {}

  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, String> used;
  private final Map<String, String> placeholderByUsedValue;
  private final Set<String> resolvers = new HashSet<>();
  private int uses;

  public Variables() {
    used = new ConcurrentSkipListMap<>();
    placeholderByUsedValue = new ConcurrentSkipListMap<>();
  }

  private Variables(Variables outer) {
    definitions.putAll(outer.definitions);
    used = outer.used;
    placeholderByUsedValue = outer.placeholderByUsedValue;
    resolvers.addAll(outer.resolvers);
  }

  /** A copy whose changes stay its own. The variables that it uses count as used here too. */
  public Variables nested() {
    return new Variables(this);
  }

  /** Sets a variable over any earlier value, which the new one may refer to. Null unsets it. */
  public void set(String name, @Nullable String value, String source) {
    Definition earlier = definitions.remove(name);
    if (value != null) {
      definitions.put(
          name,
          new Definition(earlier == null ? value : extend(name, value, earlier.value()), source));
    }
  }

  public void setIfAbsent(String name, String value, String source) {
    definitions.putIfAbsent(name, new Definition(value, source));
  }

  /**
   * Names the project's variable resolvers, so that a use of one is refused and not passed over.
   */
  public void declareResolvers(Collection<String> names) {
    resolvers.addAll(names);
  }

  public @Nullable String get(String name) {
    return definitions.containsKey(name) ? resolve("${" + name + "}") : null;
  }

  /** Where each variable that was used came from, by name. */
  public Map<String, String> sourcesOfUsed() {
    return new TreeMap<>(used);
  }

  /** Turns the values of the variables that were used back into {@code ${NAME}}. */
  public Placeholders getPlaceholdersOfUsed() {
    return new Placeholders(placeholderByUsedValue, value -> false);
  }

  /** Expands the variables in some text. As in Hop, an unknown one stays as written. */
  public synchronized String resolve(String text) {
    uses = 0;
    String expanded = expand(expand(text, PERCENT, 0), DOLLAR, 0);
    expanded =
        HEX.matcher(expanded)
            .replaceAll(match -> Matcher.quoteReplacement(decodeHex(match.group(1))));
    Matcher call = RESOLVER.matcher(expanded);
    while (call.find()) {
      if (resolvers.contains(call.group(1))) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "variable resolvers such as %s are not supported"
                    .formatted(MainBeamException.quote(call.group(1))))
            .withFix("set the value in the environment file, or with -p NAME=VALUE");
      }
    }
    return expanded;
  }

  /** Expands a path, connection or option, where an unknown variable is an error. */
  public String resolveFully(String text) {
    return resolveSecret(MainBeamException.quote(text), text);
  }

  /** The same for text that may hold a password, which an error calls by another name. */
  public String resolveSecret(String name, String text) {
    String resolved = resolve(text);
    for (Pattern syntax : List.of(DOLLAR, PERCENT)) {
      Matcher left = syntax.matcher(resolved);
      if (left.find()) {
        throw new MainBeamException(
                UNRESOLVED_VARIABLE,
                "nothing sets the variable %s, which %s needs".formatted(left.group(1), name))
            .withFix(
                "set it with -p %s=VALUE, in the environment file or in the run configuration"
                    .formatted(left.group(1)));
      }
    }
    return resolved;
  }

  private String expand(String text, Pattern syntax, int depth) {
    Matcher use = syntax.matcher(text);
    StringBuilder out = new StringBuilder();
    while (use.find()) {
      String name = use.group(1);
      Definition definition = definitions.get(name);
      if (definition == null) {
        continue;
      }
      if (depth > DEEPEST || out.length() > LONGEST || ++uses > MOST_USES) {
        throw pastTheLimit(name);
      }
      used.put(name, definition.source());
      String value = expand(definition.value(), syntax, depth + 1);
      // A script may set another value for each row, which would fill the heap.
      if (!definition.source().equals(SCRIPT_SOURCE)) {
        recordValue(name, value);
      }
      use.appendReplacement(out, Matcher.quoteReplacement(value));
    }
    return use.appendTail(out).toString();
  }

  private void recordValue(String name, String value) {
    placeholderByUsedValue.putIfAbsent(value, "${" + name + "}");
    if (Secrets.isSecretName(name)) {
      Secrets.register(value, "${" + name + "}");
    }
  }

  private static String extend(String name, String value, String earlier) {
    Matcher use =
        Pattern.compile(Pattern.quote("${" + name + "}") + "|" + Pattern.quote("%%" + name + "%%"))
            .matcher(value);
    if (use.results().count() * earlier.length() > LONGEST) {
      throw pastTheLimit(name);
    }
    return use.replaceAll(Matcher.quoteReplacement(earlier));
  }

  private static MainBeamException pastTheLimit(String name) {
    return new MainBeamException(
            UNRESOLVED_VARIABLE,
            "the variable %s refers to itself, or expands past the limit of %s levels, 100,000 uses or 1 MB"
                .formatted(name, DEEPEST))
        .withFix("look for a loop among the variables that it names");
  }

  private static String decodeHex(String list) {
    return Pattern.compile(",")
        .splitAsStream(list)
        .map(hex ->
            new String(
                new byte[] {hex.matches("\\p{XDigit}{1,7}") ? (byte) Integer.parseInt(hex, 16) : 0},
                StandardCharsets.US_ASCII))
        .collect(joining());
  }
}
